from typing import NamedTuple

from audits.engine.findings import FileStatus, Record


class AuditOptions(Record, kw_only=True):
    dialect: str | None = None  # overrides detection
    pictures: bool = False
    quick: bool = False
    cache_folder: str | None = None
    file_deadline: float = 60.0  # seconds for one rendering of one file


class Progress(NamedTuple):
    """Sent as each file ends."""

    path: str
    status: FileStatus
    done: int
    total: int
