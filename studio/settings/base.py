import os
import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from studio.home import data_folder
from studio.secret_key import KEY_FILES, read_key, stored_secret_key

DATA_FOLDER = data_folder().resolve()
DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_FOLDER = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

S3_BUCKET = os.environ.get("A11Y_STUDIO_S3_BUCKET", "")
for _variable, _file in KEY_FILES.items():
    # Machines that share only a bucket would each make up keys of their own, and refuse each other's work.
    if S3_BUCKET and not (os.environ.get(_variable) or read_key(DATA_FOLDER / _file)):
        raise ImproperlyConfigured(
            f"With a bucket, every server and worker needs the same {_variable}. "
            "`a11y-studio keys new` prints keys for a new studio, and `keys show` those of one that has run."
        )

SECRET_KEY = os.environ.get("A11Y_STUDIO_SECRET_KEY") or stored_secret_key(DATA_FOLDER)
SIGNING_KEY = os.environ.get("A11Y_STUDIO_SIGNING_KEY", "")
_key_file = DATA_FOLDER / "signing-key"
if not re.fullmatch(r"([0-9a-f]{64}(,[0-9a-f]{64})*)?", SIGNING_KEY or read_key(_key_file)):
    _source = "A11Y_STUDIO_SIGNING_KEY" if SIGNING_KEY else _key_file
    raise ImproperlyConfigured(f"{_source} must be as `a11y-studio keys` prints it.")
DEBUG = os.environ.get("A11Y_STUDIO_DEBUG") == "1"
