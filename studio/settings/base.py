import os
from pathlib import Path

from studio.home import data_folder
from studio.secret_key import stored_secret_key

DATA_FOLDER = data_folder().resolve()
DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_FOLDER = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

SECRET_KEY = os.environ.get("A11Y_STUDIO_SECRET_KEY") or stored_secret_key(DATA_FOLDER)
DEBUG = os.environ.get("A11Y_STUDIO_DEBUG") == "1"
