"""Moves what a library shows elsewhere than where it is written: portals, lists of options, and a table's cells."""

from collections.abc import Sequence

from audits.engine.markup.components.libraries.uses import Use
from audits.engine.markup.components.marks import STYLED
from audits.engine.markup.tree import Element

# A screen of its own, so that what is fixed in it does not cover the page.
LAYER = "contain: layout; min-height: 100vh"


def place(use: Use, uses: Sequence[Use], page: Element) -> None:
    element = use.element
    if use.entry.rows:
        _fill_rows(use, uses)
    if use.entry.content == "popup" and element.children:
        layer = _layer(element, page)
        layer.attributes |= {"role": "listbox", "aria-label": "Options", STYLED: "fill"}
        layer.handled |= {"structure", "keys", "looks"}
        children, element.children = element.children, []
        layer.set_content(*children)
    if use.entry.portal:
        element.replace_with()
        _layer(element, page).append(element)


def _layer(element: Element, page: Element) -> Element:
    layer = element.make("div", {"style": LAYER})
    layer.handled |= {"structure", "looks"}
    page.append(layer)
    return layer


def _fill_rows(table: Use, uses: Sequence[Use]) -> None:
    def table_of(use: Use) -> Element | None:
        return next((it for it in use.element.ancestors() if it.tag == "table"), None)

    own = [it for it in uses if table_of(it) is table.element]
    for row_kind, cell_kind in table.entry.rows.items():
        row = next((it.element for it in own if it.is_one_of(row_kind)), None)
        cells = [it.element for it in own if it.is_one_of(cell_kind) and it.element is not row]
        if row is None and cells:
            row = table.element.make("tr")
            table.element.append(row)
        for cell in cells:
            if row and row not in cell.ancestors() and cell not in row.ancestors():
                cell.replace_with()
                row.append(cell)
