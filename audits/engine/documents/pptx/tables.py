"""Tables on slides."""

from collections.abc import Iterator

from audits.engine.documents.model import DocumentFix, OutlineEntry
from audits.engine.documents.office.mending import Mend, ensure
from audits.engine.documents.office.survey import Place, Survey, address, attribute, integer
from audits.engine.documents.office.tables import outline_table
from audits.engine.documents.office.wording import shorten
from audits.engine.documents.pptx.deck import Deck
from audits.engine.documents.pptx.shapes import text_of
from studio.formats.ooxml import Element, is_on, q
from studio.phrases import counted

NO_STYLE_NO_GRID = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def check_tables(survey: Survey, deck: Deck) -> None:
    for slide in deck.slides:
        for shape in slide.leaves:
            if shape.table is not None:
                _check_table(survey, slide.at(shape), f"{slide.place.key} table {shape.holder.get('id')}", shape.table)


def _check_table(survey: Survey, place: Place, likeness: str, table: Element) -> None:
    rows = _rows(table)
    spans = [it for it in table.iter(q("a:tc")) if max(integer(it.get("gridSpan")), integer(it.get("rowSpan"))) > 1]
    if merged := sum(not (is_on(it.get("hMerge")) or is_on(it.get("vMerge"))) for it in spans):
        survey.add("PPTX-W003", place, likeness, message=f"This table has {counted(merged, 'merged cell')}.")
    is_unstyled = table.findtext(q("a:tblPr/a:tableStyleId"), NO_STYLE_NO_GRID).upper() == NO_STYLE_NO_GRID
    is_ruled = table.find(q("a:tr/a:tc/a:tcPr//a:solidFill")) is not None
    if len(rows) < 2 or (not _has_header(table) and (len(rows[0]) < 2 or (is_unstyled and not is_ruled))):
        survey.add("PPTX-W002", place, likeness, decided=False)
    elif not _has_header(table):
        labels = shorten(" | ".join(rows[0]), 120)
        fix = DocumentFix(
            grade="review",
            reason="Marks the first row as the header. The table's style may then make it stand out.",
            action="header-row",
            target=address(place.part, table),
            before=labels,
            value=f"Header row: {labels}",
        )
        survey.add("PPTX-E004", place, likeness, fix=fix if any(map(str.isalpha, labels)) else None)


def _rows(table: Element) -> list[list[str]]:
    return [[text_of(cell) for cell in row.iterfind(q("a:tc"))] for row in table.iterfind(q("a:tr"))]


def _has_header(table: Element) -> bool:
    return is_on(attribute(table, q("a:tblPr"), "firstRow"))


def outline_of(table: Element, location: str) -> Iterator[OutlineEntry]:
    rows = _rows(table)
    return outline_table(rows, len(rows), max(map(len, rows), default=0), _has_header(table), 1, location)


def set_header_row(mend: Mend) -> None:
    ensure(mend.elements[0], q("a:tblPr")).set("firstRow", "1")
