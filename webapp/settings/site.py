"""The apps, the pages, signing in and email."""

import secrets
from pathlib import Path

from django.utils.csp import CSP

from webapp.settings.environment import DATA_DIR, env

SECRET_KEY_FILE = DATA_DIR / "secret-key"
_key = env.str("FLOORSMITH_SECRET_KEY", "") or (SECRET_KEY_FILE.read_text() if SECRET_KEY_FILE.exists() else "")
IS_SECRET_KEY_NEW = not _key  # `serve` then saves it, so that sign-ins outlive a restart
SECRET_KEY = _key or secrets.token_urlsafe(50)
DEBUG = env.bool("FLOORSMITH_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("FLOORSMITH_ALLOWED_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = env.list("FLOORSMITH_TRUSTED_ORIGINS", default=[])

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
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
    "webapp.operations",
    "webapp.commands",
]
MIDDLEWARE = [
    "webapp.backends.postgresql.middleware.releasing_middleware",
    "webapp.operations.views.probes.any_host_middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
# No page runs a script, or loads anything, that is not a file of this site.
SECURE_CSP: dict[str, list[str]] = {
    "default-src": [CSP.NONE],
    "script-src": [CSP.SELF],
    "style-src": [CSP.SELF, CSP.NONCE],
    "img-src": [CSP.SELF, "data:"],
    "font-src": [CSP.SELF],
    "connect-src": [CSP.SELF],
    "form-action": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "frame-ancestors": [CSP.NONE],
}
ROOT_URLCONF = "webapp.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).parents[1] / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.csp"]},
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STATIC_URL = "/static/"
FRONTEND_DIR = Path(__file__).parents[1] / "static" / "app"
STATICFILES_DIRS = [("app", FRONTEND_DIR)] if FRONTEND_DIR.is_dir() else []
# Serves straight from the installed packages, so there is no `collectstatic` step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/app/assets/"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "webapp.accounts.sessions"
# Browsers share cookies between ports, so Django's default names would clash with other apps on localhost.
SESSION_COOKIE_NAME = "floorsmith_session"
CSRF_COOKIE_NAME = "floorsmith_csrf"
PASSWORD_RESET_TIMEOUT = 24 * 3600

PUBLIC_URL = env.str("FLOORSMITH_URL", "").rstrip("/")
if IS_HTTPS := env.bool("FLOORSMITH_HTTPS", False):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Browsers' preload lists take whole domains and are hard to leave, so that is for the domain's owner to ask.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

SECURE_REDIRECT_EXEMPT = ["^(livez|readyz|healthz|metrics)$"]
METRICS_TOKEN = env.str("FLOORSMITH_METRICS_TOKEN", "")

# django-environ still gives the names of Django's older settings.
_MAIL_OPTIONS = {
    "host": "HOST", "port": "PORT", "username": "HOST_USER", "password": "HOST_PASSWORD",
    "use_tls": "USE_TLS", "use_ssl": "USE_SSL",
}  # fmt: skip
SENDS_EMAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_EMAIL:
    _server = env.email("EMAIL_URL")
    _options = {option: _server.get(f"EMAIL_{name}") for option, name in _MAIL_OPTIONS.items()}
    MAILERS = {"default": {"OPTIONS": _options | {"timeout": 10}}}
    DEFAULT_FROM_EMAIL = env.str("FLOORSMITH_EMAIL_FROM")
    env.str("FLOORSMITH_URL")  # required, for the links

# The share of a batch of reviewed plans that a second person inspects, and the share of those that may be wrong.
REVIEW_SAMPLE = env.float("FLOORSMITH_REVIEW_SAMPLE", 0.3)
REVIEW_MOST_WRONG = env.float("FLOORSMITH_REVIEW_MOST_WRONG", 0.05)
