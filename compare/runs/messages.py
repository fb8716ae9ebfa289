"""What the studio and its engine process say to each other, and what is stored of it. Free of Django."""

from compare.engine.evidence import Conclusion, Envelope, Record, Status
from compare.engine.manifest import Entry
from compare.engine.options import Options
from compare.engine.report import Target


class Request(Record, tag=True, kw_only=True):
    source: Entry
    source_path: str
    options: Options
    scratch: str


class CompareRequest(Request, kw_only=True):
    target: Entry
    target_path: str
    cross_format: bool
    choices: dict[str, str] = {}


class ExcerptRequest(Request, kw_only=True):
    sheet: str | None
    first_row: int
    last_row: int


class Progress(Record):
    stage: str
    scratch: str  # what to remove if the process has to be stopped


class Summary(Record, kw_only=True):
    """As much of a result as the matrix shows."""

    status: Status
    error: str | None
    headline: str
    differs: bool = False
    changed: int | None = None
    added: int | None = None
    removed: int | None = None
    contradictions: int | None = None
    agreements: int | None = None
    unchecked: int = 0  # claims and figures
    conclusions: list[Conclusion] = []
    has_cells: bool = False
    has_passages: bool = False


class Excerpt(Record):
    """Some rows and columns of a table. Columns are (letters, name), and rows are (number, cells)."""

    sheet: str
    columns: list[tuple[str, str]]
    rows: list[tuple[int, list[str]]]
    rows_in_all: int


class Result(Record):
    source: Envelope
    target: Target
    claim_cells: list[list[Excerpt]] = []  # for each claim, the cells that it cites
    suggested_cells: dict[str, list[Excerpt]] = {}  # by a suggestion's id
    columns: list[str] = []  # the columns and rows that a word can be said to mean


class Outcome(Record):
    summary: Summary
    result: bytes  # a Result, as JSON
    narratives: dict[str, bytes]  # by role, each a Narrative as JSON
