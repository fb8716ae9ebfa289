"""Pictures, shapes and watermarks."""

import re
from collections.abc import Iterator

from audits.engine.documents.docx.document import Document, Paragraph
from audits.engine.documents.office.alt_text import check_graphic
from audits.engine.documents.office.graphics import MEMBERS, TINY, Graphic, graphic_of, has_text, is_decorative, is_vml
from audits.engine.documents.office.survey import Survey, attribute, local_name
from audits.engine.documents.wording import shorten
from audits.engine.findings import Confidence
from studio.formats.ooxml import Element, is_on, q, shown_children

WATERMARK = re.compile(r"PowerPlusWaterMarkObject|WordPictureWatermark")
EMU_PER_UNIT = {"pt": 12_700, "px": 9_525, "in": 914_400, "cm": 360_000, "mm": 36_000}
VML_LENGTH = re.compile(rf"(?<![\w-])(?:width|height):\s*(\d*\.?\d+)({'|'.join(EMU_PER_UNIT)})")
VML_SHAPES = {"shape", "rect", "roundrect", "oval", "image", "group", "arc", "curve", "polyline", "line"}


def objects_in(paragraph: Paragraph) -> Iterator[tuple[Element, Graphic | None]]:
    """Each wp:inline, wp:anchor or VML shape, with what it needs described."""
    for drawing in paragraph.drawings:
        for frame in shown_children(drawing):
            if is_vml(frame) and local_name(frame) in VML_SHAPES:
                yield frame, _vml_graphic(frame)
            elif (graphic := frame.find(q("a:graphic"))) is not None:
                members = (it for data in graphic for it in shown_children(data) if local_name(it) in MEMBERS)
                yield frame, graphic_of(next(members, graphic), frame.find(q("wp:docPr")))


def is_watermark(frame: Element) -> bool:
    return bool(WATERMARK.match(frame.get("id") or attribute(frame, q("wp:docPr"), "name") or ""))


def check_drawings(survey: Survey, document: Document) -> None:
    watermarks = set()
    for story in document.stories:
        for paragraph in story.paragraphs:
            for frame, graphic in objects_in(paragraph):
                if is_watermark(frame):
                    words = attribute(frame, q("v:textpath"), "string") or ""
                    if words not in watermarks:
                        watermarks.add(words)
                        message = f"The watermark “{shorten(words)}”" if words else "The picture watermark"
                        message += " is not announced by screen readers."
                        survey.add("DOCX-W006", paragraph.place, f"watermark {words}", message=message)
                    continue
                if graphic:
                    check_graphic(survey, paragraph.place, graphic)
                if story is document.body:
                    _check_floating(survey, paragraph, frame, graphic)


def _check_floating(survey: Survey, paragraph: Paragraph, frame: Element, graphic: Graphic | None) -> None:
    holder = frame.find(q("wp:docPr"))
    floats = frame.tag == q("wp:anchor") or "position:absolute" in frame.get("style", "").replace(" ", "")
    if not floats:
        return
    likeness = survey.identify(
        paragraph.place, "floating " + (frame.get("id", "") if holder is None else holder.get("name", ""))
    )
    if is_decorative(frame if holder is None else holder) or (holder is not None and is_on(holder.get("hidden"))):
        return
    if has_text(frame) or (graphic and not graphic.perhaps_decorative):
        noun = graphic.noun if graphic else "text box"
        message = f"This {noun} floats, so a screen reader may skip it or meet it out of order."
        survey.add("DOCX-X003", paragraph.place, likeness, message=message, confidence=Confidence.MEDIUM)


def _vml_graphic(shape: Element) -> Graphic | None:
    image = next((it for it in shape.iter(q("v:imagedata"), q("v:fill")) if it.get(q("r:id"))), None)
    is_rule = is_on(shape.get(q("o:hr"))) or local_name(shape) == "line" or shape.get(q("o:connectortype"))
    is_bullet_or_control = is_on(shape.get(q("o:bullet"))) or shape.find(f"../{q('w:control')}") is not None
    if is_rule or is_bullet_or_control or "visibility:hidden" in shape.get("style", ""):
        return None
    if shape.find(q("v:textpath")) is not None:
        return Graphic(shape, "WordArt")
    if shape.find(q("v:textbox")) is not None and (image is None or has_text(shape)):
        return None
    if image is None:
        return None if has_text(shape) else Graphic(shape, "shape", perhaps_decorative=True)
    if local_name(shape) == "group":
        owner = image.getparent()
        described = owner is not None and owner.get("alt") and not shape.get("alt")
        return None if described else Graphic(shape, "group of shapes", image.get(q("r:id")))
    is_embedded = shape.find(f"../{q('o:OLEObject')}") is not None
    is_spacer = not is_embedded and any(0 < it < TINY for it in _vml_size(shape))
    return Graphic(shape, "object" if is_embedded else "picture", image.get(q("r:id")), is_spacer, is_spacer=is_spacer)


def _vml_size(shape: Element) -> list[float]:
    return [float(number) * EMU_PER_UNIT[unit] for number, unit in VML_LENGTH.findall(shape.get("style", ""))]
