"""Cell references, such as B3 and A1:C9."""

import re
from typing import NamedTuple

from studio.formats.columns import column_letters, column_position

CELL = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
PLAIN_SHEET = re.compile(r"(?!true$|false$)[a-z]{3}(?:[a-z]\w*)?", re.IGNORECASE | re.ASCII)  # not like a cell


class Area(NamedTuple):
    """Rows and columns count from 1."""

    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        first, last = cell_name(self.top, self.left), cell_name(self.bottom, self.right)
        return first if first == last else f"{first}:{last}"

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    def meets(self, other: "Area") -> bool:
        rows_meet = self.top <= other.bottom and other.top <= self.bottom
        return rows_meet and self.left <= other.right and other.left <= self.right


def area_of(reference: str | None) -> Area | None:
    corners = CELL.findall((reference or "").upper())
    if not corners:
        return None
    rows, columns = [int(row) for _, row in corners], [column_position(letters) + 1 for letters, _ in corners]
    return Area(min(rows), min(columns), max(rows), max(columns))


def areas_of(references: str | None) -> list[Area]:
    return [area for it in (references or "").split() if (area := area_of(it))]


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column - 1)}{row}"


def sheet_prefix(name: str) -> str:
    """LibreOffice cannot read a range of sheets in quotes, so that has none unless a name needs them."""
    if ":" in name and all(map(PLAIN_SHEET.fullmatch, name.split(":"))):
        return f"{name}!"
    return "'" + name.replace("'", "''") + "'!"
