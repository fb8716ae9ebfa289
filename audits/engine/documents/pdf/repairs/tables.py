"""Marks a table's headers, or takes the table's tags off one that is only layout."""

from pikepdf import Array, Dictionary, Name

from audits.engine.documents.pdf.elements import Content, Element
from audits.engine.documents.pdf.grid import ROW_GROUPS, Cell, Grid
from audits.engine.documents.pdf.objects import dictionary, listed, name, own_dictionary
from audits.engine.documents.pdf.roles import LAYOUT_TABLE
from audits.engine.documents.pdf.tags import Tags
from audits.engine.documents.table_headers import LAYOUT, Headers


def mark_headers(table: Element, headers: Headers, tags: Tags) -> None:
    grid = Grid(table, tags)
    if headers == LAYOUT:
        _make_layout(grid, tags)
    for cell in grid.cells:
        if cell.rows.start in headers.rows:
            make_header(cell.element, "Column")
        elif headers.column and cell.rows.start >= headers.rows.stop and _begins_row(cell, grid):
            make_header(cell.element, "Row")
        elif cell.is_header and headers != LAYOUT:
            cell.element.source.S = Name.TD


def _begins_row(cell: Cell, grid: Grid) -> bool:
    """A cell across the whole table is a caption, with nothing beside it to head."""
    return cell.columns.start == 0 and not 1 < len(cell.columns) >= grid.width


def make_header(cell: Element, scope: str) -> None:
    set_attribute(cell, "Table", "/Scope", scope)
    if cell.role != "TH":
        cell.source.S = Name.TH


def set_attribute(element: Element, owner: str, key: str, value: str) -> None:
    """Attributes may be shared with other tags, so they are copied before they change."""
    attributes = listed(element.source.get("/A"))
    place = next((n for n, it in enumerate(attributes) if name(dictionary(it).get("/O")) == owner), None)
    if place is None:
        attributes.append(Dictionary({"/O": Name(f"/{owner}"), key: Name(f"/{value}")}))
    else:
        attributes[place] = Dictionary({**dict(attributes[place].items()), key: Name(f"/{value}")})
    element.source.A = Array(attributes)


def _make_layout(grid: Grid, tags: Tags) -> None:
    grid.table.source.S = Name(f"/{LAYOUT_TABLE}")
    own_dictionary(tags.root, "/RoleMap")[f"/{LAYOUT_TABLE}"] = Name.Div
    groups = [it for it in grid.table.children if it.role in ROW_GROUPS]
    for element in (*groups, *grid.rows, *(it.element for it in grid.cells)):
        element.source.S = Name.P if any(isinstance(it, Content) for it in element.kids) else Name.Div
