"""Writes a new colour on a run, a shape, a layout, a master or the theme."""

from lxml import etree

from audits.engine.documents.office.graphics import fill_of
from audits.engine.documents.office.mending import Action, Mend, ensure, remove
from audits.engine.documents.office.recolouring import DRAWING_COLOUR, set_drawing_colour
from studio.formats.ooxml import Element, q

LINK_COLOUR = "http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor"
LINK_COLOUR_EXTENSION = "{A12FA001-AC4F-418D-AE19-62706E023703}"


def set_colours(mend: Mend) -> None:
    for element, detail in zip(mend.elements, mend.details, strict=True):
        set_drawing_colour(_own_fill(element) if element.tag in (q("a:r"), q("a:fld")) else element, detail)


def _own_fill(run: Element) -> Element:
    properties = ensure(run, q("a:rPr"))
    remove(fill_of(properties))
    link = properties.find(q("a:hlinkClick"))
    if link is not None and link.find(".//{*}hlinkClr") is None:  # without this, a link keeps the theme's colour
        extension = etree.SubElement(ensure(link, q("a:extLst"), after=["snd"]), q("a:ext"), uri=LINK_COLOUR_EXTENSION)
        etree.SubElement(extension, f"{{{LINK_COLOUR}}}hlinkClr", nsmap={"ahyp": LINK_COLOUR}, val="tx")
    return ensure(properties, q("a:solidFill"), after=["ln"])


SET_COLOURS = Action(set_colours, f"+rPr +solidFill -schemeClr +extLst +ext {DRAWING_COLOUR}")
