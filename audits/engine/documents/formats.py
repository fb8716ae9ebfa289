"""Which module reads a document, by the file's name."""

import posixpath
from importlib import import_module
from typing import cast

from audits.engine.documents.model import Format

# Most older formats are converted. The others are listed so that they fail with advice, instead of being passed over.
ENDINGS = {
    "docx": (".docx", ".docm", ".dotx", ".dotm", ".doc", ".dot", ".odt", ".rtf"),
    "xlsx": (".xlsx", ".xlsm", ".xltx", ".xltm", ".xls", ".xlsb", ".ods"),
    "pptx": (".pptx", ".pptm", ".potx", ".potm", ".ppsx", ".ppsm", ".ppt", ".pps", ".odp"),
    "pdf": (".pdf",),
}
KINDS = {ending: kind for kind, endings in ENDINGS.items() for ending in endings}


def kind_of(path: str) -> str | None:
    return KINDS.get(posixpath.splitext(path)[1].lower())


def is_lock_file(path: str) -> bool:
    """Office keeps one beside each document that is open."""
    return kind_of(path) is not None and posixpath.basename(path).startswith("~$")


def format_of(kind: str) -> Format:
    return cast(Format, import_module(f"audits.engine.documents.{kind}"))
