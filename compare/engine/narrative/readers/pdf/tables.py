"""Finds tables by their ruled cells or, where they have none, by columns of figures."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from unicodedata import normalize

from compare.engine.narrative.blocks import Table
from compare.engine.narrative.readers.pdf.lines import Line
from compare.engine.narrative.readers.pdf.rulings import RuledTable

FIGURE_CELL = re.compile(r"[-−(+$€£\s]*\d[\d.,\s]*[%)kmMB€\s]*")


def with_ruled_tables(lines: list[Line], tables: Sequence[RuledTable]) -> list[Line | Table]:
    items: list[Line | Table] = list(lines)
    for ruled in tables:
        inside = [item for item in items if isinstance(item, Line) and ruled.holds(item)]
        is_grid = len(ruled.rows) > 1 and any(sum(map(bool, row)) > 1 for row in ruled.rows)
        # The cells must hold just the text of these lines, or some of it would be lost or doubled.
        if is_grid and inside and _letters(it.text for it in inside) == _letters(chain.from_iterable(ruled.rows)):
            table, taken = Table(ruled.rows, page=inside[0].page), set(map(id, inside[1:]))
            items = [table if item is inside[0] else item for item in items if id(item) not in taken]
    return items


def _letters(texts: Iterable[str]) -> list[str]:
    return sorted(filter(str.isalnum, normalize("NFKC", "".join(texts))))


def with_aligned_tables(items: list[Line | Table]) -> Iterator[Line | Table]:
    for parted, group in groupby(items, key=lambda item: isinstance(item, Line) and len(item.cells) > 1):
        run = list(group)
        table = _aligned([item for item in run if isinstance(item, Line)]) if parted else None
        yield from [table] if table else run


def _aligned(lines: list[Line]) -> Table | None:
    if sum(any(FIGURE_CELL.fullmatch(text) for text, _, _ in line.cells[1:]) for line in lines) < 2:
        return None
    columns: list[list[float]] = []
    for left, right in sorted((left, right) for line in lines for _, left, right in line.cells):
        if columns and left < columns[-1][1]:
            columns[-1][1] = max(columns[-1][1], right)
        else:
            columns.append([left, right])
    if len(columns) != max(len(line.cells) for line in lines):
        return None
    rows = [
        [" ".join(text for text, left, _ in line.cells if start <= left < end) for start, end in columns]
        for line in lines
    ]
    return Table(rows, page=lines[0].page)


def join_continued_tables(pages: Sequence[list[Line | Table]]) -> None:
    """A table that ends one page goes on in the one that starts the next, perhaps under its header again."""
    open_table: Table | None = None
    for items, following in pairwise(pages):
        if items:
            open_table = items[-1] if isinstance(items[-1], Table) else None
        if open_table and following and isinstance(rest := following[0], Table):
            if len(rest.rows[0]) != len(open_table.rows[0]):
                continue
            rows = rest.rows[rest.rows[0] == open_table.rows[0] :]
            open_table.row_pages = open_table.row_pages or [open_table.page or 1] * len(open_table.rows)
            open_table.row_pages += [rest.page or 1] * len(rows)
            open_table.rows += rows
            del following[0]
