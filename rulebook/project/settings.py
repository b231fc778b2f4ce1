"""Safe as they stand. docs/hosting.md lists the environment variables that change them."""

import os
from pathlib import Path
from typing import Any

import dj_database_url

from rulebook.library.database_busy_or_down import DATABASE_WAIT
from rulebook.library.error_log import without_address

from .data_folder_and_secret_key import DATABASE_FILE, data_dir, secret_key, writable_data_dir
from .sqlite_files import SQLITE_OPTIONS, keep_private

# A wheel holds templates/ and static/ inside the package, and a checkout beside it.
_PACKAGE = Path(__file__).resolve().parent.parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_HTTPS = os.environ.get("STUDBOOK_HTTPS", "").strip().lower() in ("1", "true", "yes", "on")

_OPTIONS: dict[str, dict[str, Any]] = {
    "django.db.backends.sqlite3": SQLITE_OPTIONS | {"timeout": DATABASE_WAIT},
    "django.db.backends.postgresql": {"connect_timeout": int(DATABASE_WAIT)},
}

DATA_DIR = data_dir()
LAN_URL = os.environ.get("STUDBOOK_LAN_URL", "")  # set by `studbook serve --lan`
SEARCH_SOURCES = ["trainer.lessons.course.documents"]  # what search covers besides the rulebook

DEBUG = False
SECRET_KEY = secret_key()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("STUDBOOK_HOSTS", "").replace(",", " ").split()]
ROOT_URLCONF = "rulebook.project.urls"
WSGI_APPLICATION = "rulebook.project.wsgi.application"

INSTALLED_APPS = [
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
    "rulebook.library",
    "rulebook.builder",
    "trainer",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "rulebook.web.security_and_noindex_headers.Headers",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "rulebook.library.table_and_cookie.cookie_middleware",
    "trainer.replay.history_pasted_elsewhere.middleware",
    "rulebook.web.error_replies_and_size_limits.Guard",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "rulebook.web.template_tags_and_context.site",
                "rulebook.web.night_links_and_rulings.night_links",
            ],
            "builtins": [
                "template_partials.templatetags.partials",
                "rulebook.web.template_tags_and_context",
                "rulebook.builder.tags",
                "trainer.tags",
            ],
        },
    }
]

# Each request has its own connection, which Django opens at the first query and closes at the end.
_database: dict[str, Any]
if _url := os.environ.get("DATABASE_URL"):
    _database = dict(dj_database_url.parse(_url))
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": writable_data_dir() / DATABASE_FILE}
    keep_private(_database["NAME"])
_database["OPTIONS"] = _OPTIONS.get(_database["ENGINE"], {}) | _database.get("OPTIONS", {})
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Static files are served from where they lie, under URLs that change with their content, so they are cached for good.
# The URL of htmx is its package's, and does not change, so it is cached for a day.
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/(?!django_htmx/)"
WHITENOISE_MAX_AGE = 24 * 60 * 60

CSRF_COOKIE_HTTPONLY = True
CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = _HTTPS
CSRF_FAILURE_VIEW = "rulebook.web.error_replies_and_size_limits.stale_form"
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _HTTPS else 0
# Preloading binds a whole domain in every browser, and takes months to undo. That is for the domain's owner to choose.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _HTTPS else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None  # browsers reject it over plain HTTP
FORM_LIMIT = 64 * 1024  # bytes
# The forms that take a file, each with room for its other fields. Their views state the limit on the file itself.
UPLOAD_LIMITS = {"/replay/": 5_500_000, "/table/import/": 80_500_000}
DATA_UPLOAD_MAX_MEMORY_SIZE = UPLOAD_LIMITS["/replay/"]  # of a form’s text, apart from its file
DATA_UPLOAD_MAX_NUMBER_FILES = 1

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "django.request": {"filters": [without_address]}},
}
