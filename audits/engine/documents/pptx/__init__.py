"""PowerPoint presentations."""

from pathlib import Path

from audits.engine.documents.model import DocumentFix, DocumentOptions, OutlineEntry, Reading
from audits.engine.documents.office import properties
from audits.engine.documents.office.alt_text import set_alt
from audits.engine.documents.office.links import set_link_text
from audits.engine.documents.office.mending import Action, mend
from audits.engine.documents.office.survey import Survey, opened, survey_file
from audits.engine.documents.pptx import content, language, reading_order, show, tables, titles
from audits.engine.documents.pptx.contrast import check_contrast
from audits.engine.documents.pptx.deck import Deck

CHECKS = (
    titles.check_titles,
    content.check_graphics,
    content.check_links,
    content.check_colour_alone,
    tables.check_tables,
    reading_order.check_order,
    check_contrast,
    show.check_captions,
    show.check_sections,
    show.check_timing,
    show.check_notes,
)
ACTIONS: dict[str, Action] = {
    "title": properties.set_title,
    "language": language.set_language,
    "alt": set_alt,
    "link": set_link_text,
    "slide-title": titles.add_title,
    "number-titles": titles.number_titles,
    "title-first": reading_order.move_first,
    "header-row": tables.set_header_row,
    "section-name": show.set_section_name,
    "advance-on-click": show.advance_on_click,
}


def examine(file: Path, path: str, options: DocumentOptions) -> Reading:
    return survey_file(file, path, "pptx", options, _check)


def repair(data: bytes, fixes: list[DocumentFix]) -> bytes:
    return mend(data, "pptx", fixes, ACTIONS)


def outline(data: bytes) -> list[OutlineEntry]:
    with opened(data, "pptx") as package:
        return list(reading_order.entries(Deck(package)))


def _check(survey: Survey) -> None:
    deck = Deck(survey.package)
    survey.note_missing(deck.missing)
    first = next((it.title for it in deck.slides if not it.place.hidden), None)
    properties.check_title(survey, "PPTX-W001", first.text if first else "", "the first slide's title")
    declared = language.declared_language(deck)
    if declared is None:
        properties.report_missing_language(survey, "PPTX-T004")
    properties.record_facts(survey, declared, deck.template_traits())
    for check in CHECKS:
        check(survey, deck)
