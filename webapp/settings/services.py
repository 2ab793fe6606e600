"""The database, files, caches, broker and channel layer: local by default, shared in production."""

from typing import Any

from webapp.settings.environment import DATA_DIR, env

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "floorsmith.sqlite3",
    "OPTIONS": {
        # The web process and the worker both write: IMMEDIATE makes them queue instead of failing mid-transaction.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    },
}
DATABASES = {"default": env.db("DATABASE_URL") if env.str("DATABASE_URL", "") else SQLITE}

MEDIA_ROOT = DATA_DIR / "files"

CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}},
    # Apart, so that no number of drawings can push a throttle's count out.
    "drawings": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "drawings", "TIMEOUT": 3600},
}

BROKER_DIR = DATA_DIR / "broker"
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL := env.str("REDIS_URL", ""):
    CELERY_BROKER_URL = REDIS_URL
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.core.RedisChannelLayer",
            # redis-py's own timeout is shorter than the layer's blocking read, and would kill idle consumers.
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_timeout": 30}]},
        }
    }
    JOB_POLL_SECONDS = 2.0
else:
    CELERY_BROKER_URL = "filesystem://localhost"  # the host is unused, but kombu warns without one
    CELERY_BROKER_TRANSPORT = "webapp.jobs.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(BROKER_DIR),
        "data_folder_out": str(BROKER_DIR),
        "control_folder": str(BROKER_DIR / "control"),
        "polling_interval": 0.025,
    }
    # With a prefetch limit, Celery's loop for this broker idles for up to 2 s before it takes the next task.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0
    CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    # This layer does not reach across processes, so sockets learn of progress from the job's row alone.
    JOB_POLL_SECONDS = 0.08
