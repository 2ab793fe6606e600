"""The database, files, caches, broker and channel layer: local by default, shared in production."""

import socket
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from webapp.settings.environment import DATA_DIR, env

database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    database = env.db("DATABASE_URL", engine="webapp.backends.postgresql")
    # Both ends probe an idle connection, or a machine that vanishes would leave the other waiting, or its rows locked.
    database["OPTIONS"] = {
        "connect_timeout": 5,
        "tcp_user_timeout": 20_000,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 2,
        "options": "-c tcp_keepalives_idle=10 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=2",
    } | database.get("OPTIONS", {})
    # Under ASGI each request has a thread, and would have a connection too. Workers, which fork, are given 0.
    if connections := env.int("FLOORSMITH_DB_CONNECTIONS", 16):
        database["OPTIONS"]["pool"] = {"min_size": 1, "max_size": connections, "timeout": 10, "reconnect_timeout": 10}
else:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "floorsmith.sqlite3",
        "OPTIONS": {
            # The web process and the worker both write: IMMEDIATE makes them queue instead of failing mid-transaction.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL, so that a save that was acknowledged outlives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": database}

MEDIA_ROOT = DATA_DIR / "files"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "webapp.backends.folder.Folder"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if S3_BUCKET := env.str("FLOORSMITH_S3_BUCKET", ""):
    STORAGES["default"] = {
        "BACKEND": "webapp.backends.s3.Bucket",
        "OPTIONS": {
            "bucket_name": S3_BUCKET,
            "endpoint_url": env.str("FLOORSMITH_S3_ENDPOINT", ""),
            "access_key": env.str("FLOORSMITH_S3_ACCESS_KEY", ""),
            "secret_key": env.str("FLOORSMITH_S3_SECRET_KEY", ""),
            "region_name": env.str("FLOORSMITH_S3_REGION", "") or "us-east-1",
            "addressing_style": env.str("FLOORSMITH_S3_ADDRESSING", "") or "path",
        },
    }
    # Empty keys would send boto3 looking for others, in files and on the network.
    if not all(STORAGES["default"]["OPTIONS"].values()):
        raise ImproperlyConfigured("FLOORSMITH_S3_BUCKET needs FLOORSMITH_S3_ENDPOINT, _ACCESS_KEY and _SECRET_KEY.")

CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}},
}

BROKER_DIR = DATA_DIR / "broker"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL := env.str("REDIS_URL", ""):
    CACHES["default"] = {"BACKEND": "webapp.backends.cache.SharedCache", "LOCATION": REDIS_URL}
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_connect_timeout": 3,
        "socket_timeout": 10,
        # Or a worker would wait two hours on a Redis whose machine has vanished. macOS lacks one of these.
        "socket_keepalive": True,
        "socket_keepalive_options": {
            getattr(socket, name): value
            for name, value in {"TCP_KEEPIDLE": 10, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 2}.items()
            if hasattr(socket, name)
        },
    }
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1
    # This layer keeps nothing in Redis, needs two connections for any number of sockets, and subscribes again itself.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 3, "socket_keepalive": True}]},
        }
    }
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
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"group_expiry": 2**32}}}
