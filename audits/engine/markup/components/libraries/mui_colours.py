"""The colours that a use of one of MUI's components names, as a style. styles/themes/mui.py defines the variables."""

import re

from audits.engine.markup.components.libraries.uses import Use
from audits.engine.markup.components.marks import STYLED, SURFACE
from audits.engine.markup.unknowns import has_unknown

PLAIN = "Typography Link Box Stack Grid Grid2 Container CardContent DialogContent DialogContentText TableCell"
RESTYLES = re.compile(r"\w*sx|\w+(?:sx\w*color|style)|\w*paper(?:props)?")  # of the plain name of a prop
IN_PALETTE = re.compile(r"[a-z]+\.\w+")
SHORT_FOR = {
    **{it: f"{it}.main" for it in ("primary", "secondary", "error", "warning", "info", "success")},
    **{f"text{it.title()}": f"text.{it}" for it in ("primary", "secondary", "disabled")},
}
SMALL_TEXT = re.compile(r"(?:body|subtitle)[12]|caption|overline|button|inherit|1?\d(?:px)?|0?\.\d+rem")


def paint(use: Use) -> None:
    element, attributes = use.element, use.element.attributes
    is_plain = use.entry.is_surface or use.is_one_of(PLAIN)
    # On a button, `color` picks a class.
    colour = use.prop("sx.color", *["color"] * (is_plain or not element.library_classes))
    fill = use.prop("sx.bgcolor", "sx.backgroundColor", "bgcolor", "backgroundColor")
    is_restyled = any(RESTYLES.fullmatch(it) for it in use.props)
    if is_restyled or not (is_plain or element.library_classes):
        attributes |= {STYLED: "fill"} if colour or fill or is_restyled else {}
        element.library_classes = ""
        return
    declared = {"color": colour and _value(colour), "background-color": fill and _value(fill)}
    # A theme sets the sizes, so all that may be large counts as large.
    size = use.prop("sx.fontSize", "fontSize", "sx.typography", *["variant"] * is_plain)
    if size and not use.entry.is_surface and not SMALL_TEXT.fullmatch(size):
        declared["font-size"] = "24px"
    if style := "".join(f"{name}:{value};" for name, value in declared.items() if value):
        attributes["style"] = style + attributes.get("style", "")
    if is_plain:
        attributes[STYLED] = SURFACE if use.entry.is_surface else ""


def _value(written: str) -> str:
    name = SHORT_FOR.get(written, written)
    return (
        f"var(--mui-palette-{name.replace('.', '-')})" if IN_PALETTE.fullmatch(name) and not has_unknown(name) else name
    )
