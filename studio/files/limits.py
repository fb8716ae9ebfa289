"""Limits on one upload. docs/operations.md states them for users."""

import os

MEBIBYTE = 1024 * 1024


def _mebibytes(variable: str, default: int) -> int:
    text = os.environ.get(variable, "")
    return (int(text) if text.isdecimal() else default) * MEBIBYTE  # a studio refuses to start on a wrong value


MAX_FILES = 20_000
MAX_FILE_BYTES = _mebibytes("A11Y_STUDIO_MAX_FILE_MIB", 500)
MAX_HELD_BYTES = _mebibytes("A11Y_STUDIO_MAX_FILE_MIB", 100)  # where a file is held in memory, not streamed
# As sent, and again once unpacked.
MAX_UPLOAD_BYTES = _mebibytes("A11Y_STUDIO_MAX_UPLOAD_MIB", 700)
if os.environ.get("A11Y_STUDIO_MAX_FILE_MIB"):  # its default must not raise a limit that was set lower
    MAX_UPLOAD_BYTES = max(MAX_UPLOAD_BYTES, MAX_FILE_BYTES)
MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + 16 * MEBIBYTE  # with the form's own fields and framing
PIECE_BYTES = MEBIBYTE  # of a file that is streamed
MAX_FOLDER_DEPTH = 40
MAX_PATH_BYTES = 800
MAX_NAME_BYTES = 255

UPLOAD_TOO_LARGE = (
    f"An upload can hold at most {MAX_UPLOAD_BYTES // MEBIBYTE} MiB, once unpacked (A11Y_STUDIO_MAX_UPLOAD_MIB)."
)
TOO_MANY_FILES = f"An upload can hold at most {MAX_FILES:,} files."

# Tools' own folders: large, and never part of a change. Left out of an upload that names no files to audit.
TOOL_FOLDERS = frozenset({"node_modules", ".git", ".venv", "venv", "__pycache__", "__MACOSX"})


def too_large(limit: int) -> str:
    return f"is larger than the limit of {limit // MEBIBYTE} MiB for one file (A11Y_STUDIO_MAX_FILE_MIB)"
