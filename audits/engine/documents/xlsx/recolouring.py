"""Writes a new colour in the workbook's styles. No sheet is touched."""

import copy

from audits.engine.documents.office.mending import Action, Mend, ensure
from audits.engine.documents.office.recolouring import read_shade
from audits.engine.documents.office.survey import integer
from studio.formats.ooxml import Element, q

BEFORE_COLOUR = ("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign", "sz")


def set_colours(mend: Mend) -> None:
    for element, detail in zip(mend.elements, mend.details, strict=True):
        colour = _own_font_colour(element) if element.tag == q("x:xf") else element
        (rgb, tint), slot = read_shade(detail), colour.get("theme", "")
        colour.attrib.clear()
        colour.attrib.update({"rgb": f"FF{rgb}"} if tint is None else {"theme": slot, "tint": f"{tint:g}"})


def _own_font_colour(cell_format: Element) -> Element:
    """The format gets a copy of its font, which others use on other fills."""
    fonts = ensure(cell_format.getroottree().getroot(), q("x:fonts"), after=["numFmts"])
    listed = fonts.findall(q("x:font"))
    old = dict(enumerate(listed)).get(integer(cell_format.get("fontId")))
    font = fonts.makeelement(q("x:font")) if old is None else copy.deepcopy(old)
    fonts.append(font)
    fonts.set("count", str(len(listed) + 1))
    cell_format.attrib.update({"fontId": str(len(listed)), "applyFont": "1"})
    return ensure(font, q("x:color"), after=BEFORE_COLOUR)


SET_COLOURS = Action(set_colours, "@rgb @theme @tint @indexed @auto xf@fontId xf@applyFont", "+font fonts@count")
