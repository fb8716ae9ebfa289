import os
import warnings
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from studio.settings.base import ASSETS_FOLDER, DATA_FOLDER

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
STATICFILES_DIRS = [ASSETS_FOLDER / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step
# WhiteNoise streams from a plain file, which Django remarks on under ASGI. The files are small.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous iterators")
