"""An outline's entries as the page shows them."""

from dataclasses import dataclass, field

from audits.engine.documents.model import OutlineEntry
from audits.engine.findings import Finding

DEEPEST = 6
ROWS = ("row", "header row")
NEED_WORDS = ("image", "formula", "field", "heading", "slide")


@dataclass
class Row:
    is_header: bool
    cells: list[str]


@dataclass
class Line:
    entry: OutlineEntry
    starts_place: bool  # the line before it is somewhere else
    rows: list[Row] = field(default_factory=list)

    @property
    def depth(self) -> int:
        return min(self.entry.depth, DEEPEST)

    @property
    def is_heading(self) -> bool:
        return self.entry.role.startswith("heading") or self.entry.role.endswith(("slide", "sheet"))

    @property
    def is_mute(self) -> bool:
        return not self.entry.text and self.entry.role.startswith(NEED_WORDS)


def lines_of(entries: list[OutlineEntry]) -> list[Line]:
    """A table's rows go into the table's own line."""
    lines: list[Line] = []
    table: Line | None = None
    for entry in entries:
        if table and entry.role in ROWS and entry.depth > table.entry.depth:
            table.rows.append(Row(entry.role == "header row", entry.text.split("\t")))
            continue
        lines.append(Line(entry, not lines or entry.location != lines[-1].entry.location))
        if entry.role == "table":
            table = lines[-1]
        elif table and entry.depth <= table.entry.depth:
            table = None
    return lines


def position_of(finding: Finding, lines: list[Line]) -> int | None:
    """In a PDF, where the finding's page begins. In other documents, the very thing that it is about."""
    place = f"page {finding.page}" if finding.page else finding.location
    there = [index for index, line in enumerate(lines) if line.entry.location == place]
    if finding.page:
        return next(iter(there), None)
    # A paragraph and the image in it have one place.
    wanted = "image" if "1.1.1" in finding.wcag else "table"
    return next((index for index in there if lines[index].entry.role == wanted), next(iter(there), None))
