"""Writes a new colour on a run, a style, a shading or a text box."""

from audits.engine.documents.docx.document import RPR, R
from audits.engine.documents.office.mending import Action, Mend, ensure
from audits.engine.documents.office.recolouring import DRAWING_COLOUR, read_shade, set_drawing_colour
from studio.formats.ooxml import Element, q

BEFORE_COLOUR = (
    *("rStyle", "rFonts", "b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "dstrike", "outline", "shadow"),
    *("emboss", "imprint", "noProof", "snapToGrid", "vanish", "webHidden"),
)
ATTRIBUTES = {
    q("w:color"): ("val", "themeColor", "themeTint", "themeShade"),
    q("w:shd"): ("fill", "themeFill", "themeFillTint", "themeFillShade"),
}


def set_colours(mend: Mend) -> None:
    for element, detail in zip(mend.elements, mend.details, strict=True):
        if element.tag == R:
            _set_colour(ensure(ensure(element, RPR), q("w:color"), after=BEFORE_COLOUR), detail)
        elif element.tag in ATTRIBUTES:
            _set_colour(element, detail)
        else:
            set_drawing_colour(element, detail)


def _set_colour(element: Element, detail: str) -> None:
    rgb, tint = read_shade(detail)
    plain, slot, lighter, darker = (q(f"w:{it}") for it in ATTRIBUTES[str(element.tag)])
    element.set(plain, rgb)
    for name in (lighter, darker, *[slot] * (tint is None)):
        element.attrib.pop(name, "")
    if tint:
        element.set(lighter if tint > 0 else darker, f"{round((1 - abs(tint)) * 255):02X}")


CHANGED = " ".join(f"{tag.rpartition('}')[2]}@{name}" for tag, names in ATTRIBUTES.items() for name in names)
SET_COLOURS = Action(set_colours, f"+rPr +color {CHANGED} {DRAWING_COLOUR}")
