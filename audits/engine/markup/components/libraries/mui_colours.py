"""The colours that a use of one of MUI's components names, as a style. styles/mui_theme.py defines the variables."""

import re

from audits.engine.markup.components.libraries.uses import Use
from audits.engine.markup.components.marks import STYLED
from audits.engine.markup.unknowns import has_unknown

PLAIN = "Typography Link Box Stack Grid Grid2 Container CardContent DialogContent DialogContentText TableCell"
SURFACES = "Paper Card Dialog"
IN_PALETTE = re.compile(r"[a-z]+\.\w+")
SHORT_FOR = {
    **{it: f"{it}.main" for it in ("primary", "secondary", "error", "warning", "info", "success")},
    **{f"text{it.title()}": f"text.{it}" for it in ("primary", "secondary", "disabled")},
}
SMALL_TEXT = re.compile(r"(?:body|subtitle)[12]|caption|overline|button|inherit|1?\d(?:px)?|0?\.\d+rem")


def paint(use: Use) -> None:
    element = use.element
    colour, fill = (
        use.prop("sx.color", "color"),
        use.prop("sx.bgcolor", "sx.backgroundColor", "bgcolor", "backgroundColor"),
    )
    is_surface = use.is_one_of(SURFACES)
    if use.has("sx") or not (is_surface or use.is_one_of(PLAIN)):
        element.attributes[STYLED] = "fill" if colour or fill else element.attributes.get(STYLED, "")
        return
    declared = {"color": colour and _value(colour), "background-color": fill and _value(fill)}
    if is_surface:
        declared["color"] = declared["color"] or _value("text.primary")
        declared["background-color"] = declared["background-color"] or "var(--mui-palette-surface)"
    # A theme sets the sizes, so all that may be large counts as large.
    size = use.prop("sx.fontSize", "fontSize", "sx.typography", "variant")
    if size and not is_surface and not SMALL_TEXT.fullmatch(size):
        declared["font-size"] = "24px"
    if style := "".join(f"{name}:{value};" for name, value in declared.items() if value):
        element.attributes["style"] = style + element.attributes.get("style", "")
    element.attributes[STYLED] = ""


def _value(written: str) -> str:
    name = SHORT_FOR.get(written, written)
    return (
        f"var(--mui-palette-{name.replace('.', '-')})" if IN_PALETTE.fullmatch(name) and not has_unknown(name) else name
    )
