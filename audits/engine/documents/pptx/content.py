"""Pictures, links and the use of colour on slides."""

import re
from functools import partial
from itertools import groupby

from audits.engine.documents.office.alt_text import check_graphic
from audits.engine.documents.office.graphics import graphic_of
from audits.engine.documents.office.links import check_link
from audits.engine.documents.office.survey import Survey, address, attribute
from audits.engine.documents.pptx.deck import Deck, Slide
from audits.engine.documents.pptx.shapes import Shape, text_of
from audits.engine.documents.wording import shorten
from studio.formats.ooxml import Element, is_on, q

_COLOUR = "(?:red|green|blue|yellow|orange|amber|purple|pink|gr[ae]y)"
COLOUR_WORDS = re.compile(
    rf"(?i)\b(?:(?:shown|marked|highlighted|coloured|colored|items?|those|text|cells?|rows?|are) in {_COLOUR}"
    rf"|{_COLOUR} (?:items?|cells?|rows?|bars?|lines?|dots?|boxes|means|indicates?|shows|denotes?)"
    rf"|{_COLOUR} ?=)(?!\w)"
)


def check_graphics(survey: Survey, deck: Deck) -> None:
    for slide in deck.slides:
        for shape in slide.shapes:
            if graphic := graphic_of(shape.element):
                check_graphic(survey, slide.at(shape), graphic)
    # Screen readers pass over a layout's art, so it matters only if it says something, as a logo may.
    for template in dict.fromkeys(it for slide in deck.slides for it in slide.backdrops):
        for shape in template.shapes:
            if (graphic := graphic_of(shape.element)) and graphic.image_id and not shape.role:
                graphic.perhaps_decorative = True
                check_graphic(survey, template.at(shape), graphic)


def check_links(survey: Survey, deck: Deck) -> None:
    for slide in deck.slides:
        for shape in slide.leaves:
            for paragraph in shape.element.iter(q("a:p")):
                for destination, group in groupby(paragraph.iterfind(q("a:r")), partial(_run_destination, deck, slide)):
                    _check_link(survey, slide, shape, destination, list(group))
            whole = _destination(deck, slide, shape.holder.find(q("a:hlinkClick")))
            if whole and shape.element.find(q("p:txBody//a:hlinkClick")) is None and not shape.holder.get("descr"):
                _check_link(survey, slide, shape, whole, shape.paragraphs)


def _check_link(survey: Survey, slide: Slide, shape: Shape, destination: str | None, holders: list[Element]) -> None:
    texts = [it for holder in holders for it in holder.iter(q("a:t"))]
    if destination and texts:
        words = "".join(it.text or "" for it in texts)
        check_link(
            survey, slide.at(shape), words, destination, lambda: "\n".join(address(slide.part, it) for it in texts)
        )


def _run_destination(deck: Deck, slide: Slide, run: Element) -> str | None:
    return _destination(deck, slide, run.find(q("a:rPr/a:hlinkClick")))


def _destination(deck: Deck, slide: Slide, link: Element | None) -> str | None:
    if link is None or link.get("action", "").startswith("ppaction://media"):
        return None
    found = deck.package.relationships(slide.part).get(link.get(q("r:id"), ""))
    return found.target if found else link.get("action")


def check_colour_alone(survey: Survey, deck: Deck) -> None:
    for slide in deck.slides:
        for shape in slide.leaves:
            likeness = f"{slide.place.key} colour {shape.holder.get('id')}"
            chart = deck.package.target(slide.part, attribute(shape.element, q("a:graphic/*/c:chart"), q("r:id")))
            if match := COLOUR_WORDS.search(" ".join(map(text_of, shape.element.iter(q("a:p"))))):
                message = f"The text says “{shorten(match[0])}”. Check that more than colour tells the things apart."
                survey.add("PPTX-W005", slide.at(shape), likeness, decided=False, message=message)
            elif chart and _has_only_a_legend(deck.package.xml(chart)):
                message = "Only the colours in its legend seem to tell this chart's series apart."
                survey.add("PPTX-W005", slide.at(shape), likeness, decided=False, message=message)


def _has_only_a_legend(chart: Element) -> bool:
    is_round = next(chart.iter(q("c:pieChart"), q("c:pie3DChart"), q("c:doughnutChart")), None) is not None
    labels = chart.iter(q("c:showCatName" if is_round else "c:showSerName"))
    return (
        chart.find(q("c:chart/c:legend")) is not None
        and (is_round or len(chart.findall(q(".//c:ser"))) > 1)
        and not any(is_on(it.get("val"), default=True) for it in labels)
        and chart.find(q(".//a:pattFill")) is None
        and len({it.get("val") for it in chart.iter(q("c:symbol"), q("a:prstDash"))} - {"none"}) < 2
    )
