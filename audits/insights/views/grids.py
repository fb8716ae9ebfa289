"""A heatmap as a table of links. The chart is drawn from that very table, so the two cannot differ."""

import re
from collections.abc import Callable
from typing import NamedTuple

from audits.analysis.insights.heatmap import Band, Cell, Heatmap
from audits.engine.rules.catalog import RULES

KINDS = {"DOCX": "Word", "XLSX": "Excel", "PPTX": "PowerPoint", "OFFICE": "Office", "PDF": "PDF"}
OPENING_WORD = re.compile(r"^(This|The|An?) (?!is )")


class Square(NamedTuple):
    value: str  # empty where nothing was checked
    files: str
    address: str


class Grid(NamedTuple):
    id: str
    title: str
    note: str
    corner: str
    unit: str
    columns: list[Band]
    rows: list[tuple[Band, list[Square]]]


def grid_of(
    heatmap: Heatmap, name: str, title: str, note: str, per_file: bool, address: Callable[[str, str], str]
) -> Grid:
    def square(row: Band, column: Band, cell: Cell) -> Square:
        if not cell.files:
            return Square("", "", "")
        # A rate is never rounded down to a zero that was not earned.
        value = f"{max(round(cell.findings / cell.files, 2), 0.01):g}" if per_file and cell.findings else cell.findings
        return Square(str(value), str(cell.files), address(row.key, column.key) if cell.findings else "")

    rows = [
        (row, [square(row, column, cell) for column, cell in zip(heatmap.columns, cells, strict=True)])
        for row, cells in zip(heatmap.rows, heatmap.cells, strict=True)
    ]
    unit = "Findings per file" if per_file else "Findings"
    return Grid(name, title, note, title.partition(" by ")[0], unit, list(map(_titled, heatmap.columns)), rows)


def _titled(column: Band) -> Band:
    """A rule's column is headed by what is wrong. Documents' rules share titles, so theirs name the format."""
    if column.key not in RULES:
        return column
    title = OPENING_WORD.sub("", RULES[column.key].title).removesuffix(".")
    kind = next((name for prefix, name in KINDS.items() if column.key.startswith(prefix)), None)
    label = f"{kind}: {title}" if kind else title
    return Band(key=column.key, label=label[:1].upper() + label[1:], detail=column.key)
