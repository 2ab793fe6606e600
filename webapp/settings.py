"""One set of settings for every installation; docs/running.md lists the environment variables.

Importing this module writes nothing, so the commands that need no database leave the data folder alone.
"""

import secrets
from pathlib import Path
from typing import Any

import environ
import platformdirs

env = environ.Env()

DATA_DIR = Path(env.str("FLOORSMITH_DATA", "") or platformdirs.user_data_path("floorsmith")).expanduser().resolve()
SECRET_KEY_FILE = DATA_DIR / "secret-key"
_key = env.str("FLOORSMITH_SECRET_KEY", "") or (SECRET_KEY_FILE.read_text() if SECRET_KEY_FILE.exists() else "")
IS_SECRET_KEY_NEW = not _key  # `serve` then saves it, so that sign-ins outlive a restart
SECRET_KEY = _key or secrets.token_urlsafe(50)
DEBUG = env.bool("FLOORSMITH_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("FLOORSMITH_ALLOWED_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = env.list("FLOORSMITH_TRUSTED_ORIGINS", default=[])

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "webapp.accounts",
    "webapp.projects",
    "webapp.jobs",
    "webapp.branding",
    "webapp.completions",
    "webapp.datasets",
    "webapp.commands",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "webapp.policy.policy_middleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "webapp.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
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
STATIC_URL = "/static/"
FRONTEND_DIR = Path(__file__).parent / "static" / "app"
STATICFILES_DIRS = [("app", FRONTEND_DIR)] if FRONTEND_DIR.is_dir() else []
# Serves straight from the installed packages, so there is no `collectstatic` step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/app/assets/"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Browsers share cookies between ports, so Django's default names would clash with other apps on localhost.
SESSION_COOKIE_NAME = "floorsmith_session"
CSRF_COOKIE_NAME = "floorsmith_csrf"
PASSWORD_RESET_TIMEOUT = 24 * 3600

PUBLIC_URL = env.str("FLOORSMITH_URL", "").rstrip("/")
if IS_HTTPS := env.bool("FLOORSMITH_HTTPS", False):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Browsers' preload lists take whole domains and are hard to leave, so that is for the domain's owner to ask.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

# For each account; "sign_in" and "shared" are for each address. docs/running.md says what each counts.
RATES = {
    "sign_in": "10/minute",
    "upload": "2000/hour",
    "completion": "120/minute",
    "export": "5000/hour",
    "zip": "60/hour",
    "model": "600/minute",
    "shared": "300/minute",
} | env.dict("FLOORSMITH_RATES", default={})
QUOTA_PROJECTS = env.int("FLOORSMITH_QUOTA_PROJECTS", 20_000)
QUOTA_MB = env.int("FLOORSMITH_QUOTA_MB", 20_000)

SENDS_EMAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_EMAIL:
    vars().update(env.email("EMAIL_URL"))
    DEFAULT_FROM_EMAIL = env.str("FLOORSMITH_EMAIL_FROM")
    env.str("FLOORSMITH_URL")  # required, for the links
EMAIL_TIMEOUT = 10

CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}},
    # Apart, so that no number of drawings can push a throttle's count out.
    "drawings": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "drawings", "TIMEOUT": 3600},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "webapp.accounts.authentication.BearerAuthentication",
        "webapp.accounts.authentication.CookieAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["webapp.parsers.SmallJSONParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "webapp.errors.handle_api_error",
    # uvicorn has already resolved the client's address, from trusted proxies only.
    "NUM_PROXIES": 0,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Floorsmith API",
    "DESCRIPTION": "Upload floor plans, follow their recognition, and download the vector plans.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # leaves enums in place, where the default hook would make up names for them
    "SCHEMA_PATH_PREFIX": "/api",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

_weights = env.str("FLOORSMITH_WEIGHTS", "")
RECOGNITION_WEIGHTS = Path(_weights).expanduser().resolve() if _weights else None  # None: the shipped ones
RECOGNITION_WORKERS = env.int("FLOORSMITH_WORKERS", 1)

# The share of a batch of reviewed plans that a second person inspects, and the share of those that may be wrong.
REVIEW_SAMPLE = env.float("FLOORSMITH_REVIEW_SAMPLE", 0.3)
REVIEW_MOST_WRONG = env.float("FLOORSMITH_REVIEW_MOST_WRONG", 0.05)

# The time limit of each kind of job.
JOB_SECONDS = {
    "recognition": env.int("FLOORSMITH_JOB_SECONDS", 300),
    "completion": 60,
    "export": env.int("FLOORSMITH_EXPORT_SECONDS", 12 * 3600),
}
JOB_MAX_ATTEMPTS = 3
WORKER_HEARTBEAT_SECONDS = 3
WORKER_QUIET_SECONDS = env.int("FLOORSMITH_WORKER_QUIET_SECONDS", 20)

CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_QUEUES = {kind: {"exchange": kind, "routing_key": kind} for kind in JOB_SECONDS}
CELERY_TASK_DEFAULT_QUEUE = "recognition"
CELERY_WORKER_CONCURRENCY = RECOGNITION_WORKERS
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 120  # a pool process loads its model before it reports in
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True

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

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.str("FLOORSMITH_LOG_LEVEL", "WARNING").upper()},
    "filters": {
        # A 503 from /healthz while the model loads is no error.
        "faults": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: getattr(record, "status_code", None) != 503,
        }
    },
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        "django.request": {"level": "ERROR", "filters": ["faults"]},
    },
}
