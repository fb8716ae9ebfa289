import os
import secrets
import tempfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

# Each key is a variable or, without it, a file in the data folder.
KEY_FILES = {"A11Y_STUDIO_SECRET_KEY": "secret-key", "A11Y_STUDIO_SIGNING_KEY": "signing-key"}


def new_secret_key() -> str:
    return secrets.token_urlsafe(50)


def stored_secret_key(folder: Path) -> str:
    """The key kept in the data folder, made on first use and readable only by its owner."""
    return stored_key(folder / "secret-key", new_secret_key)


def stored_key(path: Path, make: Callable[[], str]) -> str:
    if not read_key(path):
        with FileLock(f"{path}.lock"):
            if not read_key(path):
                write_key(path, make())
    return read_key(path)


def read_key(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""


def write_key(path: Path, key: str) -> None:
    """All at once, so that a reader never finds half a key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, prefix=f"{path.name}.", delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
