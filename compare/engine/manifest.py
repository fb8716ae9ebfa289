"""Which files a comparison is of. A file is its id, scope and version, never its name or its position."""

import hashlib
from pathlib import Path, PurePosixPath
from typing import Any

from compare.engine.evidence import Envelope, Kind, Record, Role

MAX_TARGETS = 100
TABULAR = {".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".xlsx": "xlsx", ".xlsm": "xlsx", ".xls": "xls", ".ods": "ods"}
NARRATIVE = {
    ".pdf": "pdf",
    ".docx": "docx",
    ".pptx": "pptx",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
}
ENGINES = TABULAR | NARRATIVE
TEXT_ENGINES = ("csv", "tsv", "html", "markdown", "text")
FORMATS = "CSV, TSV, XLSX, XLS and ODS as tables, and PDF, DOCX, PPTX, HTML, Markdown and text as documents"
NOT_FOUND = "The file was not found."


class Entry(Record):
    id: str
    name: str
    role: Role
    scope: str  # "local", or the project that holds the file
    version: str  # "sha256:…"; empty for a file that could not be opened

    @property
    def engine(self) -> str | None:
        return ENGINES.get(suffix_of(self.name))

    @property
    def kind(self) -> Kind | None:
        return kind_of(self.name)

    def failed(self, error: str) -> Envelope:
        return Envelope(**self.identity(), status="failed", error=error)

    def identity(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*self.__struct_fields__, "kind", "engine")}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def kind_of(name: str) -> Kind | None:
    return "tabular" if suffix_of(name) in TABULAR else "narrative" if suffix_of(name) in NARRATIVE else None


def version_of(path: Path) -> str:
    with path.open("rb") as stream:
        return f"sha256:{hashlib.file_digest(stream, 'sha256').hexdigest()}"
