import re
import unicodedata

from studio.files.errors import UploadRefused
from studio.files.limits import MAX_FOLDER_DEPTH, MAX_NAME_BYTES, MAX_PATH_BYTES

DRIVE = re.compile(r"[A-Za-z]:")


def safe_path(given: str) -> str:
    """The relative POSIX form of a path that a client gave, which is sure to stay inside the upload."""
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in given):
        raise UploadRefused(f"The path {given[:100]!a} has a control character in it.")
    shown = given if len(given) <= 100 else f"{given[:100]}…"
    slashed = given.replace("\\", "/")
    parts = [part for part in slashed.split("/") if part not in ("", ".")]
    if not parts or slashed.startswith("/") or any(part == ".." or DRIVE.match(part) for part in parts):
        raise UploadRefused(f"The path “{shown}” points outside the upload.")
    if len(parts) - 1 > MAX_FOLDER_DEPTH:
        raise UploadRefused(f"“{shown}” is nested deeper than the limit of {MAX_FOLDER_DEPTH} folders.")
    path = "/".join(parts)
    if len(path.encode()) > MAX_PATH_BYTES or any(len(part.encode()) > MAX_NAME_BYTES for part in parts):
        raise UploadRefused(f"The path “{shown}” is too long.")
    return path
