"""What Angular Material's components render, as far as names and roles go.

A parent is lowered before its children, so their attributes are still as written when it looks at them.
"""

from audits.engine.markup.dialects.angular.reader import bound_name
from audits.engine.markup.dialects.javascript.directives import add_unknown_styles
from audits.engine.markup.tree import UNKNOWN_TAG, Element
from audits.engine.markup.vocabulary import FIELDS, words

CONTAINERS = words(
    """mat-card mat-card-header mat-card-content mat-card-actions mat-card-footer mat-card-title mat-card-subtitle
    mat-toolbar mat-toolbar-row mat-hint mat-error mat-dialog-content mat-dialog-actions"""
)
TOGGLES = {"mat-checkbox": "checkbox", "mat-slide-toggle": "checkbox", "mat-radio-button": "radio"}
NAMING = ("aria-label", "aria-labelledby")
ROWS = {"mat-header-row": "mat-header-cell", "mat-row": "mat-cell", "mat-footer-row": "mat-footer-cell"}


def lower_material(element: Element) -> None:
    if element.tag == "mat-icon":
        _lower_icon(element)
    elif element.tag == "mat-form-field":
        _lower_form_field(element)
    elif element.tag in TOGGLES:
        _lower_toggle(element)
    elif element.tag in CONTAINERS:
        _become(element, "div")
    elif element.tag == "table" and "mat-table" in element.attributes:
        _lower_table(element)


def _become(element: Element, tag: str) -> None:
    add_unknown_styles(element)
    element.tag = tag


def _lower_icon(icon: Element) -> None:
    _become(icon, "span")
    is_control = "click" in icon.listeners and not any(it.tag in ("a", "button") for it in icon.ancestors())
    if is_control and "tabindex" not in icon.attributes:
        return  # its first fault is that no keyboard reaches it
    if icon.attributes.setdefault("aria-hidden", "true") != "true" and any(it in icon.attributes for it in NAMING):
        icon.attributes.setdefault("role", "img")


def _lower_form_field(field: Element) -> None:
    inside = list(field.descendants())
    label = next((it for it in inside if it.tag == "mat-label"), None)
    if label is None and any(it.tag == UNKNOWN_TAG for it in inside):
        return  # the label may be projected
    _become(field, "div")
    controls = [it for it in inside if it.tag in FIELDS or it.tag == "mat-select"]
    for control in controls:
        if control.tag == "mat-select":
            _lower_select(control)
    if label is not None:
        _become(label, "span")
        label.attributes["id"] = f"mat-label-{label.start}"
        for control in controls:
            if not any(_has(control, name) for name in NAMING):
                control.attributes["aria-labelledby"] = label.attributes["id"]


def _lower_select(select: Element) -> None:
    if _has(select, "placeholder"):
        return  # which Material uses as its name
    _become(select, "div")
    names = {key: value for key, value in select.attributes.items() if (bound_name(key) or key) in (*NAMING, "id")}
    select.attributes = names | {"role": "combobox", "aria-expanded": "false", "tabindex": "0"}


def _lower_toggle(toggle: Element) -> None:
    names = {name: toggle.attributes.pop(name) for name in NAMING if name in toggle.attributes}
    if "id" in toggle.attributes:
        names["id"] = f"{toggle.attributes['id']}-input"
    control = toggle.make("input", {"type": TOGGLES[toggle.tag], **names})
    toggle.attributes = {}
    _become(toggle, "label")
    toggle.set_content(control, *toggle.children)


def _lower_table(table: Element) -> None:
    """Cells are written column by column, apart from the rows that get them."""
    own = [it for it in table.descendants() if next(up for up in it.ancestors() if up.tag == "table") is table]
    for row_kind, cell_kind in ROWS.items():
        row = next((it for it in own if row_kind in it.attributes), None)
        if row is None:
            row = table.make("tr")
            table.append(row)
        for cell in (it for it in own if cell_kind in it.attributes and it is not row):
            if cell not in row.ancestors():
                cell.replace_with()
                row.append(cell)


def _has(element: Element, name: str) -> bool:
    return any((bound_name(written) or written) == name for written in element.attributes)
