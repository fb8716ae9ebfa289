"""One module or package per dialect, each with a DIALECT, and the choice among them."""

from importlib import import_module

from audits.engine.errors import FileError
from audits.engine.markup.dialects.base import Dialect
from audits.engine.workspace import Project, Workspace

DIALECT_NAMES = ("html",)
PAGE_ENDINGS = (".html", ".htm", ".xhtml")


def dialect_named(name: str) -> Dialect:
    return import_module(f"{__name__}.{name}").DIALECT


def holds_markup(path: str, workspace: Workspace) -> bool:
    """Whether a file that was found in a folder is one to audit."""
    return path.lower().endswith(PAGE_ENDINGS)


def choose_dialect(path: str, project: Project, override: str | None) -> Dialect:
    if not override and not path.lower().endswith(PAGE_ENDINGS):
        raise FileError("Files of this kind are not audited. If it is markup, name its dialect with --dialect.")
    return dialect_named(override or "html")
