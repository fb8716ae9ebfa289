"""Reads a worksheet as a stream, and keeps only what the rules ask about."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from audits.engine.documents.office.survey import integer
from audits.engine.documents.xlsx.references import Area, area_of
from studio.formats.columns import column_position
from studio.formats.ooxml import Element, Package, q

ROW, CELL, FORMULA, VALUE, INLINE = map(q, ("x:row", "x:c", "x:f", "x:v", "x:is"))
MERGE, LINK = q("x:mergeCell"), q("x:hyperlink")
KEPT_WHOLE = tuple(map(q, ("x:conditionalFormatting", "x14:conditionalFormatting", "x:autoFilter", "x:picture")))
VALIDATIONS = (q("x:dataValidation"), q("x14:dataValidation"))
COMPUTED_REFERENCE = re.compile(r"(INDIRECT|OFFSET)\(")  # only a calculation shows which cells these read
KEPT_ROWS = 21  # of each block
MAX_BLOCKS = 200  # the last takes in all the rest, and keeps no rows
DIGITS = "0123456789"


class Cell(NamedTuple):
    row: int
    column: int
    kind: str  # the t attribute: "s" is a shared string, and "n" a number
    value: str
    style: int
    formula: str | None

    @property
    def area(self) -> Area:
        return Area(self.row, self.column, self.row, self.column)

    @property
    def is_text(self) -> bool:
        return self.kind in ("s", "str", "inlineStr")


@dataclass
class Block:
    """Rows with values that follow each other with no blank row between."""

    top: int
    bottom: int
    last_full_row: int = 0  # the last with more than one cell
    columns: set[int] = field(default_factory=set)
    rows: list[list[Cell]] = field(default_factory=list)  # the first few

    @property
    def area(self) -> Area:
        return Area(self.top, min(self.columns), self.bottom, max(self.columns))


class Grid:
    def __init__(self, package: Package, part: str | None) -> None:
        self.blocks: list[Block] = []
        self.first_by_style: dict[str | None, Cell] = {}
        self.numbers_by_style: dict[str | None, Cell] = {}
        self.rich_cells: list[tuple[Cell, int]] = []  # with the number of their value metadata
        self.link_formulas: list[Cell] = []
        self.links: list[dict[str, str]] = []
        self.merges: list[Area] = []
        self.others: list[Element] = []
        self.computed_references: set[str] = set()
        self.has_arrays = False
        number = 0
        for element in package.stream(part, ROW, MERGE, LINK, *KEPT_WHOLE, *VALIDATIONS) if part else ():
            if element.tag == ROW:
                number = integer(element.get("r"), number + 1)
                self._read_row(element, number)
            elif element.tag == MERGE:
                self.merges += [it for it in [area_of(element.get("ref"))] if it and it.height * it.width > 1]
            elif element.tag == LINK:
                self.links.append({str(name): str(value) for name, value in element.items()})
            else:
                if element.tag in KEPT_WHOLE:
                    self.others.append(copy.deepcopy(element))
                self.computed_references.update(COMPUTED_REFERENCE.findall("".join(map(str, element.itertext()))))

    def kept(self, *tags: str) -> list[Element]:
        return [it for it in self.others if it.tag in tags]

    def _read_row(self, row: Element, number: int) -> None:
        """This runs for every cell of the workbook, so it builds a Cell only for those that are kept."""
        filled = list(_filled(row))
        if not filled:
            return
        if not self.blocks or (self.blocks[-1].bottom != number - 1 and len(self.blocks) < MAX_BLOCKS):
            self.blocks.append(Block(number, number))
        block = self.blocks[-1]
        block.bottom = number
        if len(filled) > 1:
            block.last_full_row = number
        if len(block.rows) < KEPT_ROWS and len(self.blocks) < MAX_BLOCKS:
            block.rows.append([_cell(element, number, column) for column, element in filled])
        for column, element in filled:
            block.columns.add(column)
            style = element.get("s")
            if style not in self.numbers_by_style:
                if style not in self.first_by_style:
                    self.first_by_style[style] = _cell(element, number, column)
                if element.get("t", "n") == "n":
                    self.numbers_by_style[style] = _cell(element, number, column)
            if (metadata := element.get("vm")) is not None:
                self.rich_cells.append((_cell(element, number, column), integer(metadata)))
        formulas = ""
        for formula in row.iter(FORMULA):
            formulas += formula.text or ""
            self.has_arrays |= formula.get("t") in ("array", "dataTable")
        self.computed_references.update(COMPUTED_REFERENCE.findall(formulas))
        if "HYPERLINK(" in formulas:
            cells = (_cell(element, number, column) for column, element in filled)
            self.link_formulas += [it for it in cells if it.formula and "HYPERLINK(" in it.formula]


def cells_at(package: Package, part: str, wanted: set[tuple[int, int]]) -> Iterator[Cell]:
    """A second pass, for the cells that links name: those are listed after all the rows."""
    rows, number = {row for row, _ in wanted}, 0
    last = max(rows)
    for row in package.stream(part, ROW):
        number = integer(row.get("r"), number + 1)
        if number in rows:
            yield from (
                _cell(element, number, column) for column, element in _filled(row) if (number, column) in wanted
            )
        if number >= last:
            return


def find_cell(root: Element, area: Area) -> Element:
    """In a sheet that was read whole."""
    number = 0
    for row in root.iter(ROW):
        number = integer(row.get("r"), number + 1)
        if number == area.top:
            return dict(_filled(row))[area.left]
    raise KeyError(area)


def text_of(string: Element) -> str:
    """Of a shared or inline string, without its phonetic guide."""
    return "".join(it.text or "" for path in ("x:t", "x:r/x:t") for it in string.iterfind(q(path)))


def _filled(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row.iterchildren(CELL):
        name = cell.get("r")
        column = column_position(name.rstrip(DIGITS)) + 1 if name else column + 1
        if len(cell):
            yield column, cell


def _cell(element: Element, row: int, column: int) -> Cell:
    value, formula = "", None
    for child in element:
        if child.tag == VALUE:
            value = child.text or ""
        elif child.tag == FORMULA:
            formula = child.text or ""
        elif child.tag == INLINE:
            value = text_of(child)
    return Cell(row, column, element.get("t", "n"), value, integer(element.get("s")), formula)
