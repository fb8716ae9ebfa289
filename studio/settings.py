"""Every setting comes from the environment; docs/operations.md lists them."""

import os
import re
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from studio.home import data_folder
from studio.secret_key import stored_secret_key


def _positive_number(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {text!r}.")
    return int(text)


DATA_FOLDER = data_folder().resolve()
DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

SECRET_KEY = os.environ.get("A11Y_STUDIO_SECRET_KEY") or stored_secret_key(DATA_FOLDER)
DEBUG = os.environ.get("A11Y_STUDIO_DEBUG") == "1"

# Addresses

PUBLIC_URL = os.environ.get("A11Y_STUDIO_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += os.environ.get("A11Y_STUDIO_ALLOWED_HOSTS", "").replace(",", " ").split()
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise ImproperlyConfigured("A11Y_STUDIO_URL must look like https://studio.example.com, with no path.")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
# Cookies ignore ports, so the default names would clash with other Django sites on localhost.
SESSION_COOKIE_NAME = "a11y_studio_session"
CSRF_COOKIE_NAME = "a11y_studio_csrf"

ALLOWED_ORIGINS = os.environ.get("A11Y_STUDIO_ALLOWED_ORIGINS", "").replace(",", " ").split()  # for audits of URLs
if not all(re.fullmatch(r"https?://(?:[\w.-]+|\[[\w:.]+\])(?::\d{1,5})?/?", it, re.ASCII) for it in ALLOWED_ORIGINS):
    raise ImproperlyConfigured("A11Y_STUDIO_ALLOWED_ORIGINS must list origins like https://shop.example, with no path.")

# Apps

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django.forms",
    "django_htmx",
    "studio.web",
    "studio.projects",
    "studio.files",
    "studio.timeline",
    "studio.record",
    "studio.notices",
    "audits",
    "audits.repairs",
    "audits.insights",
    "audits.pages",
    "compare",
]
API_ROUTERS = [
    "audits.api.router",
    "audits.releases.api.router",
    "audits.repairs.api.router",
    "audits.insights.api.router",
    "compare.api.router",
]
DEMO_LOADERS = [f"{app}.demo.load_demo" for app in ("audits", "audits.repairs", "audits.insights", "compare")]
# Every server and worker calls these, so many seconds apart.
CHORES = {"audits.overrides.deciding.expire_overrides": 5, "audits.runs.retention.apply_retention": 600}
NAME_ERASERS = ["audits.repairs.erasure.forget"]  # for apps that keep a person's name as text
WORKER_HEALTH_CHECKS = ["audits.health.browser_problem"]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "studio.web.csp.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "studio.web.sign_in.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "studio.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["studio.web.templatetags.design"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "studio.web.forms.FormRenderer"
TIME_ZONE = os.environ.get("A11Y_STUDIO_TIME_ZONE") or "UTC"

# Accounts

AUTH_USER_MODEL = "projects.User"
AUTHENTICATION_BACKENDS = ["studio.projects.sign_in_limits.LimitedBackend"]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# E-mail

_mail = urlsplit(os.environ.get("A11Y_STUDIO_SMTP_URL", ""))
SENDS_EMAIL = bool(_mail.geturl())
if SENDS_EMAIL:
    _ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    try:
        EMAIL_PORT = _mail.port or _ports[_mail.scheme]
        EMAIL_HOST = _mail.hostname or ""
        if _mail.scheme not in _ports or not EMAIL_HOST:
            raise ValueError
    except (KeyError, ValueError) as error:
        raise ImproperlyConfigured("A11Y_STUDIO_SMTP_URL must look like smtp+tls://user:password@host:587.") from error
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_mail.username or ""), unquote(_mail.password or "")
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    os.environ.get("A11Y_STUDIO_MAIL_FROM") or f"a11y-studio@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "studio.sqlite3"}
}
if _database_url := os.environ.get("DATABASE_URL"):
    try:
        DATABASES["default"] = dj_database_url.parse(_database_url)
    except ValueError as error:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name.") from error
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # IMMEDIATE takes the write lock at BEGIN, where SQLite waits for it, instead of failing midway.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL",
    }

MEDIA_ROOT = DATA_FOLDER / "files"
FILE_UPLOAD_HANDLERS = ["studio.files.upload_handler.SpoolingUploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FILES = None  # the upload handler counts them
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step
# WhiteNoise streams from a plain file, which Django remarks on under ASGI. The files are small.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous iterators")

# Jobs and live updates

REDIS_URL = os.environ.get("REDIS_URL", "")
EMBEDDED_WORKER = not REDIS_URL
JOB_LEASE_SECONDS = _positive_number("A11Y_STUDIO_LEASE_SECONDS", 20)
JOB_MAX_ATTEMPTS = 3

CELERY_WORKER_CONCURRENCY = _positive_number("A11Y_STUDIO_CONCURRENCY", 2)
CELERY_WORKER_POOL = "threads"  # the heavy work is in child processes already
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "a11y-studio"
CELERY_TASK_PUBLISH_RETRY = False  # the sweeper dispatches again
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float]
CHANNEL_LAYERS: dict[str, Any]
if EMBEDDED_WORKER:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # with a limit, this transport idles for seconds between tasks
    CHANNEL_LAYERS = {"default": {"BACKEND": "studio.timeline.layer.CrossThreadChannelLayer"}}
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 5, "max_retries": 0}
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.core.RedisChannelLayer",
            # The layer blocks on Redis for 5 seconds at a time; a shorter timeout drops idle sockets.
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_timeout": 15, "socket_connect_timeout": 5}]},
        }
    }

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "studio": {"level": "INFO"},
        "audits": {"level": "INFO"},
    },
}
