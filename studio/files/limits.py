"""Limits on one upload. docs/operations.md states them for users."""

MEBIBYTE = 1024 * 1024

MAX_FILES = 20_000
MAX_FILE_BYTES = 25 * MEBIBYTE
MAX_UPLOAD_BYTES = 200 * MEBIBYTE  # as sent, and again once unpacked
MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + 16 * MEBIBYTE  # with the form's own fields and framing
MAX_FOLDER_DEPTH = 40
MAX_PATH_BYTES = 800
MAX_NAME_BYTES = 255

UPLOAD_TOO_LARGE = f"An upload can hold at most {MAX_UPLOAD_BYTES // MEBIBYTE} MiB, once unpacked."
TOO_MANY_FILES = f"An upload can hold at most {MAX_FILES:,} files."
FILE_TOO_LARGE = f"is larger than the limit of {MAX_FILE_BYTES // MEBIBYTE} MiB for one file"

# Tools' own folders: large, and never part of a change. Left out of an upload that names no files to audit.
TOOL_FOLDERS = frozenset({"node_modules", ".git", ".venv", "venv", "__pycache__", "__MACOSX"})
