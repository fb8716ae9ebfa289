"""The text of the charts and SmartArt diagrams that Word and PowerPoint keep in parts of their own."""

from collections.abc import Iterator

from compare.engine.narrative.blocks import Paragraph
from studio.formats.ooxml import Element, Package, q


def drawn_text(package: Package, part: str, page: int | None = None) -> Iterator[Paragraph]:
    for name in package.related(part, "diagramData"):
        yield from (Paragraph(text, "note", page, place="diagram") for text in paragraphs_in(package.xml(name)))
    for name in package.related(part, "chart"):
        chart = package.xml(name)
        texts = [*paragraphs_in(chart), *map(_series, chart.iter(q("c:ser")))]
        yield from (Paragraph(text, "chart", page, place="chart") for text in texts)


def paragraphs_in(holder: Element) -> Iterator[str]:
    for paragraph in holder.iter(q("a:p")):
        parts = ("\n" if part.tag == q("a:br") else part.text or "" for part in paragraph.iter(q("a:t"), q("a:br")))
        if text := "".join(parts).strip():
            yield text


def _series(series: Element) -> str:
    """Gives "Revenue: North 1240, South 760" from the values that the chart has cached."""

    def points(*holders: str) -> dict[str | None, str]:
        found = (point for holder in holders for point in series.iterfind(q(f"{holder}//c:pt")))
        return {point.get("idx"): point.findtext(q("c:v")) or "" for point in found}

    name, categories = " ".join(points("c:tx").values()) or "Series", points("c:cat", "c:xVal")
    values = (f"{categories.get(index, '')} {value}".strip() for index, value in points("c:val", "c:yVal").items())
    return f"{name}: {', '.join(values)}"
