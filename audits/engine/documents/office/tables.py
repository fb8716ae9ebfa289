"""A table as the outline shows it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from audits.engine.documents.model import OutlineEntry
from audits.engine.documents.wording import shorten
from studio.phrases import counted

SHOWN_ROWS = 20
SHOWN_COLUMNS = 20


def outline_table(
    rows: Iterable[Iterable[str]], height: int, width: int, headed: bool, depth: int, location: str
) -> Iterator[OutlineEntry]:
    size = f"{counted(height, 'row')}, {counted(width, 'column')}"
    yield OutlineEntry(depth=depth, role="table", text=size, location=location)
    for number, cells in enumerate(islice(rows, SHOWN_ROWS)):
        role = "header row" if headed and number == 0 else "row"
        text = "\t".join(map(shorten, islice(cells, SHOWN_COLUMNS)))
        yield OutlineEntry(depth=depth + 1, role=role, text=text, location=location)
