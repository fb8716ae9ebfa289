import secrets
from pathlib import Path

from filelock import FileLock


def stored_secret_key(folder: Path) -> str:
    """The key kept in the data folder, made on first use and readable only by its owner."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
