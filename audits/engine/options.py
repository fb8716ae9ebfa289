from typing import NamedTuple

import msgspec

from audits.engine.findings import FileStatus, Record
from audits.engine.limits import FILE_SECONDS


class StyleOptions(msgspec.Struct, rename="camel", kw_only=True, frozen=True):
    fetches: bool = False  # the stylesheets of packages that are not installed
    package_folder: str | None = None  # where those are kept
    build_folder: str | None = None  # where built sheets are kept


class AuditOptions(Record, kw_only=True):
    dialect: str | None = None  # overrides detection
    pictures: bool = False
    views: int = 0  # for how many files, at most, to make a PageView
    portraits: list[tuple[str, int]] = []  # the file and offset of elements to picture, at fault or not
    quick: bool = False
    show_dropped: bool = False  # fills `FileResult.dropped_results`
    standard: str = "wcag22aa"  # wcag22aaa adds the AAA rules
    design_tokens: str = ""  # JSON or CSS, beside any that a11y-studio.yaml names
    substitutions: dict[str, str] = {}  # colour or token: its approved replacement
    cache_folder: str | None = None
    styles: StyleOptions = StyleOptions()
    file_deadline: float = FILE_SECONDS


class Progress(NamedTuple):
    """Sent as each file ends."""

    path: str
    status: FileStatus
    done: int
    total: int
