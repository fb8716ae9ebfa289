import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Where the embedded database, the uploads and the secret key live."""
    return Path(os.environ.get("A11Y_STUDIO_HOME") or platformdirs.user_data_dir("a11y-studio", appauthor=False))
