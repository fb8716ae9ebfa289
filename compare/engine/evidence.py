"""What is known about one file, and where in it that was found."""

from typing import Literal

import msgspec

Kind = Literal["tabular", "narrative"]
Level = Literal["row", "aggregate", "narrative"]
Role = Literal["source", "target"]
Setting = Literal["dates", "decimal", "encoding"]  # an option that settles how a file is read
Status = Literal["completed", "partial", "failed"]


class Record(msgspec.Struct, rename="camel"):
    """A part of the JSON report."""


class Citation(msgspec.Struct, rename="camel", frozen=True, omit_defaults=True):
    """A place in a file. Numbers count from 1."""

    file_id: str
    place: str  # in words: "Sales!B4", "page 3", "Outlook, paragraph 2"
    sheet: str | None = None  # the table's name, which for a workbook is the sheet's
    cell: str | None = None  # "B4" or "B2:B9"
    line: int | None = None
    page: int | None = None
    heading: str | None = None
    paragraph: int | None = None
    passage: int | None = None  # the position among all of a narrative's passages
    quote: str | None = None


class Fact(Record):
    topic: str  # "schema", "total", "outline", "figure", ...
    text: str
    citations: list[Citation] = []


class Conclusion(Record):
    level: Level
    text: str
    citations: list[Citation] = []


class Doubt(Record):
    """Why a comparison cannot say that nothing differs."""

    text: str
    setting: Setting | None = None


class Checked(Record):
    """How many of the rows, claims or other things that there are to check were checked."""

    what: str  # in the singular
    checked: int
    total: int


class Coverage(Record):
    """How much of a file was read. Each gap says what was not, and makes the file partial."""

    unit: str = ""  # "rows", "pages", "paragraphs", ...
    read: int = 0
    total: int = 0
    gaps: list[str] = []


class Evidence(Record, kw_only=True):
    """What a reader says about a file."""

    summary: str = ""
    facts: list[Fact] = []
    citations: list[Citation] = []
    coverage: Coverage = msgspec.field(default_factory=Coverage)
    warnings: list[str] = []


class Envelope(Evidence, kw_only=True):
    """A file's evidence under the identity that the manifest gave it."""

    id: str
    name: str
    role: Role
    scope: str
    version: str
    kind: Kind | None  # None for a type of file that no engine reads
    engine: str | None
    status: Status
    error: str | None = None
    superseded_by: str | None = None  # the version that the file has now, if that is another
