"""Judges and writes the descriptions of pictures, charts and shapes."""

import io
import warnings
from typing import Any

from lxml import etree

from audits.engine.documents.model import DocumentFix, OutlineEntry
from audits.engine.documents.office.graphics import VML_DECORATIVE, Graphic, is_vml
from audits.engine.documents.office.mending import Action, Mend, remove
from audits.engine.documents.office.survey import Place, Survey, address
from audits.engine.documents.wording import is_file_name, is_generic_alt, is_machine_written, shorten
from audits.engine.findings import Confidence
from audits.engine.workspace import digest
from studio.formats.ooxml import NAMESPACES, Element, q
from studio.formats.ooxml.package import MAX_WHOLE_PART_BYTES

LONG_RULES = {"docx": "DOCX-W002", "xlsx": "XLSX-W005", "pptx": "PPTX-W006"}
LONGEST = 150
DECORATIVE_EXTENSION = "{C183D7F6-B498-43B3-948B-1728B52AA6E4}"
MAX_THUMBNAILS = 500
THUMBNAIL_SIZE = (480, 360)
MAX_PIXELS = 80_000_000


def check_graphic(survey: Survey, place: Place, graphic: Graphic) -> None:
    if graphic.members:
        for member in graphic.members:
            check_graphic(survey, place, member)
        return
    package = survey.package
    image = package.target(place.part, graphic.image_id)
    likeness = survey.identify(place, f"{graphic.noun} {package.entry(image).CRC if image else graphic.name}")
    fault = None if graphic.is_decorative else judge(package.kind, graphic.noun, graphic.alt)
    if fault is None:
        return
    if graphic.perhaps_decorative and fault["rule"].endswith("E001"):
        fault["confidence"] = Confidence.LOW
    fix = describe(graphic.noun, graphic.alt, "alt", address(place.part, graphic.holder))
    if not graphic.alt and (title := " ".join(graphic.holder.get("title", "").split())):
        if " " in title and judge(package.kind, graphic.noun, title) is None:  # one word is a name at best
            fix.grade, fix.value, fix.question = "review", title, None
            fix.reason = f"Copies the {graphic.noun}'s title, “{title}”, to its alt text."
        fault["confidence"] = Confidence.LOW
        fault["message"] = (
            f"This {graphic.noun} has a title but no description, and not every reader announces a title."
        )
    elif graphic.is_spacer and fault["rule"].endswith("E001"):
        fix.grade, fix.question = "review", None
        fix.reason = "Marks the picture as decoration: under 4 points across, it is a spacer or a line."
    fix.subject, picture = image_of(survey, image)
    if graphic.noun != "picture":  # the image is only a part of it, or its poster
        fix.subject = None
    survey.add(place=place, likeness=likeness, fix=fix, picture=picture, **fault)


def judge(kind: str, noun: str, alt: str) -> dict[str, Any] | None:
    """The rule that a description breaks, with the finding's details."""
    missing = f"{kind.upper()}-E001"
    if not alt:
        return {"rule": missing, "message": f"This {noun} has no alt text."}
    if is_machine_written(alt):
        return {"rule": "OFFICE-X002", "message": f"A program wrote this {noun}'s alt text: “{shorten(alt)}”."}
    if is_file_name(alt):
        message = f"This {noun}'s alt text is a file name or address: “{shorten(alt)}”."
        return {"rule": missing, "aliases": ["OFFICE-X003"], "message": message}
    if is_generic_alt(alt):
        message = f"This {noun}'s alt text, “{alt}”, does not say what it shows."
        return {"rule": missing, "confidence": Confidence.MEDIUM, "message": message}
    if len(alt) > LONGEST:
        return {"rule": LONG_RULES[kind], "message": f"This {noun}'s alt text has {len(alt)} characters."}
    return None


def describe(noun: str, alt: str, action: str, target: str) -> DocumentFix:
    return DocumentFix(
        grade="input",
        reason="Sets the alt text that a screen reader says in its place.",
        answered="Sets the alt text to “{}”.",
        action=action,
        target=target,
        before=alt,
        question=f"What does this {noun} show? Say it in at most {LONGEST} characters.",
        may_be_blank=True,
    )


def image_of(survey: Survey, part: str | None) -> tuple[str | None, bytes | None]:
    """A digest of the image, and a small PNG of it if pictures are wanted."""
    if part is None or survey.package.entry(part).file_size > MAX_WHOLE_PART_BYTES:
        return None, None
    if part not in survey.images:
        data = survey.package.read(part)
        wanted = survey.options.pictures and len(survey.images) < MAX_THUMBNAILS
        survey.images[part] = digest(data), thumbnail(data) if wanted else None
    return survey.images[part]


def outline_entry(graphic: Graphic | None, depth: int, location: str) -> list[OutlineEntry]:
    if graphic is None or graphic.is_decorative:
        return []
    if graphic.members:
        return [entry for member in graphic.members for entry in outline_entry(member, depth, location)]
    return [OutlineEntry(depth=depth, role="image", text=graphic.alt, location=location)]


def set_alt(mend: Mend) -> None:
    """An empty answer marks the thing as decorative."""
    for holder in (mend.elements[0], *_fallbacks(mend.elements[0])):
        name = "alt" if is_vml(holder) else "descr"
        if mend.value:
            holder.set(name, mend.value)
        else:
            holder.attrib.pop("title", "")
            if is_vml(holder):
                holder.set(name, VML_DECORATIVE)
            else:
                holder.attrib.pop(name, "")
                _mark_decorative(holder)


SET_ALT = Action(set_alt, "@descr @alt @title +extLst +ext -ext extLst/order decorative@val")


def _fallbacks(holder: Element) -> list[Element]:
    """The same object as older programs read it."""
    choice = next(holder.iterancestors(q("mc:Choice")), None)
    if choice is None:
        return []
    twins = []
    for branch in choice.itersiblings():
        own, others = list(choice.iter(str(holder.tag))), list(branch.iter(str(holder.tag)))
        if len(others) == len(own):
            twins.append(others[own.index(holder)])
        elif holder is own[0]:  # a picture of it, or in Word a VML shape
            shapes = [it for it in branch.iterfind(f".//{q('v:')}*") if it.tag != q("v:shapetype") and it.get("style")]
            twins += (shapes or others)[:1]
    return twins


def _mark_decorative(holder: Element) -> None:
    extensions = holder.find(q("a:extLst"))
    if extensions is None:
        extensions = etree.SubElement(holder, q("a:extLst"), nsmap={"a": NAMESPACES["a"]})
    remove(extensions.find(f"*[@uri='{DECORATIVE_EXTENSION}']"))
    extension = etree.SubElement(extensions, q("a:ext"), uri=DECORATIVE_EXTENSION)
    etree.SubElement(extension, q("adec:decorative"), nsmap={"adec": NAMESPACES["adec"]}, val="1")


def thumbnail(data: bytes) -> bytes | None:
    from PIL import Image

    output = io.BytesIO()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP"]) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                return None
            image.thumbnail(THUMBNAIL_SIZE)
            image.convert("RGBA").save(output, "PNG")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None  # a vector or broken image: the finding stands without its picture
    return output.getvalue()
