"""PowerPoint presentations."""

from pathlib import Path

from audits.engine.documents.model import DocumentFix, DocumentOptions, OutlineEntry, Reading
from audits.engine.documents.office import properties
from audits.engine.documents.office.alt_text import SET_ALT
from audits.engine.documents.office.links import SET_LINK_TEXT
from audits.engine.documents.office.mending import Action, mend
from audits.engine.documents.office.survey import Survey, opened, survey_file
from audits.engine.documents.pptx import content, language, reading_order, show, tables, titles
from audits.engine.documents.pptx.contrast import check_contrast
from audits.engine.documents.pptx.deck import Deck
from audits.engine.documents.pptx.recolouring import SET_COLOURS
from audits.engine.documents.titles import is_one_of_a_series
from audits.engine.findings import FixGrade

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
ACTIONS = {
    "title": properties.SET_TITLE,
    "language": Action(
        language.set_language,
        anywhere=f"{properties.LANGUAGE_PROPERTY} +defaultTextStyle +defPPr +defRPr +rPr @lang",
    ),
    "alt": SET_ALT,
    "colour": SET_COLOURS,
    "merges": Action(tables.split_merges, "@gridSpan @rowSpan @hMerge @vMerge +r cNvPr@name"),
    "link": SET_LINK_TEXT,
    "slide-title": Action(titles.add_title, "+sp -sp"),
    "number-titles": Action(titles.number_titles, "t/appended"),
    "order": Action(reading_order.reorder, "spTree/order"),
    "headers": Action(tables.set_headers, "+tblPr tblPr@firstRow tblPr@firstCol cNvPr@name"),
    "section-name": Action(show.set_section_name, "section@name"),
    "advance-on-click": Action(show.advance_on_click, "transition@advTm transition@advClick"),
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
    shown, others = first.text if first else "", (it.title.text for it in deck.slides if it.title)
    is_cover = len(deck.slides) == 1 or bool(first and first.role == "ctrTitle")
    grade: FixGrade = "input" if is_one_of_a_series(shown, others) else "safe" if is_cover else "review"
    texts = (it.text for slide in deck.slides for it in slide.leaves)
    properties.check_title(survey, "PPTX-W001", shown, "the first slide's title", grade, texts)
    declared = language.declared_language(deck)
    if declared is None:
        properties.report_missing_language(
            survey, "PPTX-T004", (it.text for slide in deck.slides for it in slide.leaves)
        )
    properties.record_facts(survey, declared, deck.template_traits())
    for check in CHECKS:
        check(survey, deck)
