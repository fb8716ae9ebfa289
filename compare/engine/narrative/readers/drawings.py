"""The text of the charts and SmartArt diagrams that Word and PowerPoint keep in parts of their own."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import groupby

from compare.engine.narrative.blocks import Paragraph
from compare.engine.narrative.formatting import struck, subscript, superscript
from compare.engine.narrative.readers.symbols import FONT_CODES, is_symbol_font, symbol, unknown_symbol
from studio.formats.ooxml import Element, Package, q


def drawn_text(package: Package, part: str, page: int | None = None) -> Iterator[Paragraph]:
    for name in package.related(part, "diagramData"):
        yield from (Paragraph(text, "note", page, place="diagram") for text in paragraphs_in(package.xml(name)))
    for name in package.related(part, "chart"):
        chart = package.xml(name)
        texts = [*paragraphs_in(chart), *map(_series, chart.iter(q("c:ser")))]
        yield from (Paragraph(text, "chart", page, place="chart") for text in texts)


def pictures_in(package: Package, parts: Iterable[str]) -> list[str]:
    """A digest of each picture that these parts show."""
    digests = set()
    for name in {name for part in parts for name in package.related(part, "image")}:
        digest = hashlib.sha256()
        for chunk in package.chunks(name):
            digest.update(chunk)
        digests.add(digest.hexdigest()[:16])
    return sorted(digests)


def paragraphs_in(holder: Element) -> Iterator[str]:
    for paragraph in holder.iter(q("a:p")):
        texts = []
        for (offset, is_struck), parts in groupby(paragraph.iter(q("a:t"), q("a:br")), key=_look):
            text = "".join(map(_characters, parts))
            text = text if offset == "0" else subscript(text) if offset.startswith("-") else superscript(text)
            texts.append(struck(text) if is_struck else text)
        if text := "".join(texts).strip():
            yield text


def _look(part: Element) -> tuple[str, bool]:
    found = part.find(q("../a:rPr"))
    properties = {} if found is None else dict(found.items())
    return properties.get("baseline", "0").rstrip("%"), properties.get("strike", "noStrike") != "noStrike"


def _characters(part: Element) -> str:
    if part.tag == q("a:br"):
        return "\n"
    fonts = {it.tag: it.get("typeface", "") for it in part.iterfind(q("../a:rPr/*"))}
    characters = []
    for character in part.text or "":
        font = fonts.get(q("a:sym" if ord(character) in FONT_CODES else "a:latin"), "")
        if is_symbol_font(font):
            character = symbol(font, ord(character)) or unknown_symbol(font, ord(character))
        characters.append(character)
    return "".join(characters)


def _series(series: Element) -> str:
    """Gives "Revenue: North 1240, South 760" from the values that the chart has cached."""

    def points(*holders: str) -> dict[str | None, str]:
        found = (point for holder in holders for point in series.iterfind(q(f"{holder}//c:pt")))
        return {point.get("idx"): point.findtext(q("c:v")) or "" for point in found}

    name, categories = " ".join(points("c:tx").values()) or "Series", points("c:cat", "c:xVal")
    values = (f"{categories.get(index, '')} {value}".strip() for index, value in points("c:val", "c:yVal").items())
    return f"{name}: {', '.join(values)}"
