"""Every slide needs a title of its own."""

from collections import defaultdict

from lxml import etree

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.mending import Mend, remove
from audits.engine.documents.office.survey import Survey, address, attribute, integer
from audits.engine.documents.pptx.deck import Deck, Slide
from audits.engine.documents.pptx.reading_order import put_first
from audits.engine.documents.pptx.shapes import MARGINAL, Shape, text_of
from audits.engine.documents.titles import is_real_title
from audits.engine.documents.wording import plain, shorten
from studio.formats.ooxml import NAMESPACES, Element, q

LONGEST_TITLE = 100
TOP_SHARE = 0.2  # of the slide's height, within which a title begins
# In hundredths of a point. Text with no size of its own is taken to have PowerPoint's usual one.
SMALLEST_TITLE, TEXT_BOX_SIZE, PLACEHOLDER_SIZE = 2000, 1800, 2800
# Above the slide's top edge, where it is announced and listed but never shown.
OFF_SLIDE_TITLE = """<p:sp xmlns:p="{p}" xmlns:a="{a}">
<p:nvSpPr><p:cNvPr id="0" name="Title"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
<p:nvPr><p:ph type="title" idx="4294967295"/></p:nvPr></p:nvSpPr>
<p:spPr><a:xfrm><a:off x="0" y="-1600200"/><a:ext cx="8229600" cy="1143000"/></a:xfrm></p:spPr>
<p:txBody><a:bodyPr anchor="b"/><a:lstStyle/><a:p><a:r><a:t/></a:r></a:p></p:txBody></p:sp>""".format(**NAMESPACES)


def check_titles(survey: Survey, deck: Deck) -> None:
    by_title: dict[str, list[Slide]] = defaultdict(list)
    height = integer(attribute(deck.root, q("p:sldSz"), "cy"))
    for slide in deck.slides:
        if slide.title is None:
            _report_missing(survey, slide, _typed_title(slide, height))
        elif not slide.place.hidden:
            by_title[plain(slide.title.text)].append(slide)
    for slides in by_title.values():
        if len(slides) > 1:
            echoes_cover = slides[0] is deck.slides[0] and slides != deck.slides[: len(slides)]
            _report_duplicates(survey, slides, echoes_cover)


def _typed_title(slide: Slide, height: int) -> str:
    """The short text that heads the slide: at its top, with none beside it alike, and none in larger type."""
    written = [(it, it.box) for it in slide.leaves if it.text and it.box and it.role not in MARGINAL]
    highest = min((box.top for _, box in written), default=0)
    at_top = [it for it in written if it[1].top <= max(highest, height * TOP_SHARE) and not it[0].is_turned]
    if not at_top:
        return ""
    top, box = max(at_top, key=lambda it: (max(_sizes(it[0])) if _is_short(it[0]) else 0, -it[1].top))
    size, middle = max(_sizes(top)), (box.top + box.bottom) / 2
    # A placeholder's size is only a guess, so one that lies below is no rival.
    rivals = [
        (max(_sizes(it)), other) for it, other in written if it is not top and not (it.role and other.top > middle)
    ]
    if any(own > size or (own == size and other.top < middle) for own, other in rivals):
        return ""
    is_marked = size >= SMALLEST_TITLE or (size >= TEXT_BOX_SIZE and box.top <= height * TOP_SHARE)
    # A plain copy would turn 2ⁿ into 2n.
    is_formula = any(integer(it.get("baseline")) for it in top.element.iter(q("a:rPr")))
    return " ".join(top.text.split()) if _is_short(top) and is_marked and not is_formula else ""


def _is_short(shape: Shape) -> bool:
    text, lines = " ".join(shape.text.split()), sum(bool(text_of(it).strip()) for it in shape.paragraphs)
    is_brief = lines <= (1 if shape.role else 2) and len(text) <= LONGEST_TITLE
    return is_brief and not text.endswith((".", ",")) and is_real_title(text)


def _sizes(shape: Shape) -> list[int]:
    usual = PLACEHOLDER_SIZE if shape.role else TEXT_BOX_SIZE
    runs = (it for it in shape.element.iter(q("a:r")) if text_of(it).strip())
    return [integer(attribute(it, q("a:rPr"), "sz"), usual) for it in runs] or [usual]


def _report_missing(survey: Survey, slide: Slide, typed: str) -> None:
    words = next((it.text for it in slide.leaves if it.text), "")
    empty = [it.element for it in slide.shapes if it.is_title]
    effect = "above the slide's edge: screen readers announce it, and the slide looks the same."
    fix = DocumentFix(
        grade="input",
        reason=f"Adds a title {effect}",
        answered=f"Adds the title “{{}}” {effect}",
        action="slide-title",
        uncovers=["PPTX-E003"],  # slides that go on from each other share a title
        target="\n".join(address(slide.part, it) for it in (slide.tree, *empty[:1])),
        question="What is this slide's title?" + (f" It begins “{shorten(words)}”." if words else ""),
    )
    if typed:
        fix.grade, fix.value, fix.question = "review", typed, None
        fix.reason = f"Copies the slide's top line, “{typed}”, to a title {effect}"
    message = "This slide's title placeholder is empty." if empty else "This slide has no title."
    survey.add("PPTX-E002", slide.place, slide.place.key, fix=fix, message=message)


def _report_duplicates(survey: Survey, slides: list[Slide], echoes_cover: bool) -> None:
    titles = [(it.part, it.title) for it in slides if it.title]
    text = titles[0][1].text
    fix = DocumentFix(
        grade="review",
        reason=f"Numbers the titles, from “{shorten(text)} (1/{len(slides)})” on, to tell the slides apart.",
        action="number-titles",
        target="\n".join(address(part, title.element) for part, title in titles),
        before=text,
        value=f"{text} (1/{len(slides)})",
    )
    numbers = ", ".join(it.place.location.removeprefix("Slide ") for it in slides)
    message = f"Slides {shorten(numbers)} have the same title, “{shorten(text)}”."
    # Numbers say that one slide goes on from another, which a cover and its echo at the end do not.
    is_series = not echoes_cover and all(it.role == "title" and _ends_in_words(it.element) for _, it in titles)
    is_series &= is_real_title(text)
    survey.add("PPTX-E003", slides[1].place, slides[0].place.key, fix=fix if is_series else None, message=message)


def _ends_in_words(title: Element) -> bool:
    """Not in an equation or a field, where a number cannot be added."""
    parents = [it.getparent() for it in title.iter(q("a:t"), q("m:t")) if (it.text or "").strip()]
    return all(it is not None and it.tag == q("a:r") for it in parents[-1:])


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
