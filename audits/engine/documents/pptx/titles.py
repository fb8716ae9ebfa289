"""Every slide needs a title of its own."""

from collections import defaultdict

from lxml import etree

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.mending import Mend, remove
from audits.engine.documents.office.survey import Survey, address, attribute, integer
from audits.engine.documents.office.wording import plain, shorten
from audits.engine.documents.pptx.deck import Deck, Slide
from audits.engine.documents.pptx.reading_order import put_first
from studio.formats.ooxml import NAMESPACES, q

# Above the slide's top edge, where it is announced and listed but never shown.
OFF_SLIDE_TITLE = """<p:sp xmlns:p="{p}" xmlns:a="{a}">
<p:nvSpPr><p:cNvPr id="0" name="Title"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
<p:nvPr><p:ph type="title" idx="4294967295"/></p:nvPr></p:nvSpPr>
<p:spPr><a:xfrm><a:off x="0" y="-1600200"/><a:ext cx="8229600" cy="1143000"/></a:xfrm></p:spPr>
<p:txBody><a:bodyPr anchor="b"/><a:lstStyle/><a:p><a:r><a:t/></a:r></a:p></p:txBody></p:sp>""".format(**NAMESPACES)


def check_titles(survey: Survey, deck: Deck) -> None:
    by_title: dict[str, list[Slide]] = defaultdict(list)
    for slide in deck.slides:
        if slide.title is None:
            _report_missing(survey, slide)
        elif not slide.place.hidden:
            by_title[plain(slide.title.text)].append(slide)
    for slides in by_title.values():
        if len(slides) > 1:
            _report_duplicates(survey, slides)


def _report_missing(survey: Survey, slide: Slide) -> None:
    words = next((it.text for it in slide.leaves if it.text), "")
    empty = [it.element for it in slide.shapes if it.is_title]
    fix = DocumentFix(
        grade="input",
        reason="Adds a title above the slide's edge: screen readers announce it, and the slide looks the same.",
        action="slide-title",
        target="\n".join(address(slide.part, it) for it in (slide.tree, *empty[:1])),
        question="What is this slide's title?" + (f" It begins “{shorten(words)}”." if words else ""),
    )
    message = "This slide's title placeholder is empty." if empty else "This slide has no title."
    survey.add("PPTX-E002", slide.place, slide.place.key, fix=fix, message=message)


def _report_duplicates(survey: Survey, slides: list[Slide]) -> None:
    titles = [(it.part, it.title) for it in slides if it.title]
    text = titles[0][1].text
    fix = DocumentFix(
        grade="review",
        reason="Numbers the titles, so that each slide can be told from the others.",
        action="number-titles",
        target="\n".join(address(part, title.element) for part, title in titles),
        before=text,
        value=f"{text} (1/{len(slides)})",
    )
    numbers = ", ".join(it.place.location.removeprefix("Slide ") for it in slides)
    message = f"Slides {shorten(numbers)} have the same title, “{shorten(text)}”."
    survey.add("PPTX-E003", slides[1].place, slides[0].place.key, fix=fix, message=message)


def add_title(mend: Mend) -> None:
    tree, *empty = mend.elements
    title = etree.fromstring(OFF_SLIDE_TITLE.replace("\n", ""))
    next(title.iter(q("a:t"))).text = " ".join(mend.value.split())
    number = max((integer(it.get("id")) for it in tree.iter(q("p:cNvPr"))), default=0) + 1
    for old in empty:  # animations name a shape by its id
        number = integer(attribute(old, q("*/p:cNvPr"), "id"), number)
        remove(old)
    next(title.iter(q("p:cNvPr"))).set("id", str(number))
    put_first(tree, title)


def number_titles(mend: Mend) -> None:
    for number, title in enumerate(mend.elements, 1):
        last = [it for it in title.iter(q("a:t")) if (it.text or "").strip()][-1]
        last.text = f"{(last.text or '').rstrip()} ({number}/{len(mend.elements)})"
