"""Request and response schemas of the comparison API."""

from typing import Annotated

import msgspec
from ninja import Schema

from compare.engine.evidence import Record
from compare.engine.options import Options


class NewComparison(Record, forbid_unknown_fields=True):
    source: str
    targets: list[str]
    options: Options = msgspec.field(default_factory=Options)
    title: Annotated[str, msgspec.Meta(max_length=200, pattern=r"^[^\x00-\x1f]*\Z")] = ""


class OtherFiles(Record, forbid_unknown_fields=True):
    source: str | None = None
    targets: list[str] | None = None


class Retry(Record, forbid_unknown_fields=True):
    key: list[str] | None = None
    sheet_keys: dict[str, list[str]] | None = None
    dates: str | None = None
    decimal: str | None = None
    encoding: str | None = None


class SavedName(Record, forbid_unknown_fields=True):
    name: str


class Definition(Record, forbid_unknown_fields=True):
    term: str
    column: str


class FileOut(Schema):
    id: str
    name: str
    kind: str | None
    version: str
    size: int


class TargetOut(Schema):
    id: str
    name: str
    status: str
    stage: str | None
    differs: bool | None
    error: str | None
    changed: bool


class ComparisonOut(Schema):
    id: int
    title: str
    savedAs: str | None
    ended: bool
    source: str
    sourceChanged: bool
    targets: list[TargetOut]
    studioView: str
