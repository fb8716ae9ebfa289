"""Lays a table's cells out in rows and columns."""

from dataclasses import dataclass

from pikepdf import String

from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.objects import integer, listed, name
from audits.engine.documents.pdf.tags import Tags

ROW_GROUPS = ("THead", "TBody", "TFoot")
MAX_SPAN = 1000


@dataclass(slots=True, eq=False)
class Cell:
    element: Element
    rows: range
    columns: range
    scope: str
    headers: list[bytes]

    @property
    def is_header(self) -> bool:
        return self.element.role == "TH"

    @property
    def spans(self) -> bool:
        return len(self.rows) > 1 or len(self.columns) > 1


class Grid:
    def __init__(self, table: Element, tags: Tags) -> None:
        self.table = table
        self.rows = [
            row
            for child in table.children
            for row in (child.children if child.role in ROW_GROUPS else [child])
            if row.role == "TR"
        ]
        self.cells: list[Cell] = []
        self.fault: str | None = None  # why it is not regular
        self.width = 0
        taken_until: dict[int, int] = {}  # for each column, the first row in which it is free
        for number, row in enumerate(self.rows):
            self._place(row, number, taken_until, tags)
            width = sum(until > number for until in taken_until.values())
            self.width = width if number == 0 else self.width
            if width != self.width:
                self.fault = self.fault or f"row {number + 1} covers {width} and row 1 covers {self.width} columns"
        if any(until > len(self.rows) for until in taken_until.values()):
            self.fault = self.fault or "a cell spans past the last row"

    def _place(self, row: Element, number: int, taken_until: dict[int, int], tags: Tags) -> None:
        column = 0
        for element in row.children:
            if element.role not in ("TH", "TD"):
                continue
            while taken_until.get(column, 0) > number:
                column += 1
            attributes = tags.attributes(element, "/RowSpan", "/ColSpan", "/Headers", "/Scope")
            down, across = (min(MAX_SPAN, max(1, integer(attributes.get(key), 1))) for key in ("/RowSpan", "/ColSpan"))
            columns = range(column, column + across)
            for covered in columns:
                if taken_until.get(covered, 0) > number:
                    self.fault = self.fault or f"two cells overlap in row {number + 1}"
                taken_until[covered] = number + down
            headers = [bytes(it) for it in listed(attributes.get("/Headers")) if isinstance(it, String)]
            self.cells.append(
                Cell(element, range(number, number + down), columns, name(attributes.get("/Scope")), headers)
            )
            column += across
