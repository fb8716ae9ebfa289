import os
import warnings
from importlib.util import find_spec
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from studio.settings.base import ASSETS_FOLDER, DATA_FOLDER, S3_BUCKET
from studio.settings.environment import origins, positive_number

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
elif DATABASES["default"]["ENGINE"].endswith("postgresql"):
    # `restore` knows a running studio by the name.
    _defaults = {"application_name": "a11y-studio", "connect_timeout": 10}
    DATABASES["default"]["OPTIONS"] = _defaults | DATABASES["default"].get("OPTIONS", {})
else:
    raise ImproperlyConfigured("DATABASE_URL must name PostgreSQL, like postgres://user:password@host/name.")

MEDIA_ROOT = DATA_FOLDER / "files"
if S3_BUCKET:
    if not (find_spec("boto3") and find_spec("storages")):
        raise ImproperlyConfigured("A11Y_STUDIO_S3_BUCKET needs the s3 extra. In a checkout: pip install '.[s3]'")
    _bucket = {
        "bucket_name": S3_BUCKET,
        "location": os.environ.get("A11Y_STUDIO_S3_PREFIX", "").strip("/"),
        "endpoint_url": next(iter(origins("A11Y_STUDIO_S3_ENDPOINT")), None),
        "region_name": os.environ.get("A11Y_STUDIO_S3_REGION"),
        "access_key": os.environ.get("A11Y_STUDIO_S3_ACCESS_KEY"),
        "secret_key": os.environ.get("A11Y_STUDIO_S3_SECRET_KEY"),
    }
    if bool(_bucket["access_key"]) != bool(_bucket["secret_key"]):
        raise ImproperlyConfigured("Set both A11Y_STUDIO_S3_ACCESS_KEY and A11Y_STUDIO_S3_SECRET_KEY, or neither.")
    STORAGES = {
        "default": {
            "BACKEND": "studio.files.bucket.BucketStorage",
            "OPTIONS": {name: value for name, value in _bucket.items() if value},
        },
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
elif os.environ.get("A11Y_STUDIO_S3_ENDPOINT"):
    raise ImproperlyConfigured("A11Y_STUDIO_S3_ENDPOINT needs A11Y_STUDIO_S3_BUCKET, or files go to the data folder.")
for _limit in ("A11Y_STUDIO_MAX_FILE_MIB", "A11Y_STUDIO_MAX_UPLOAD_MIB"):
    positive_number(_limit, 1)  # studio.files.limits reads them, since commands without Django need them too
FILE_UPLOAD_HANDLERS = ["studio.files.upload_handler.SpoolingUploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FILES = None  # the upload handler counts them
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_FOLDER / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step
# WhiteNoise streams from a plain file, which Django remarks on under ASGI. The files are small.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous iterators")
