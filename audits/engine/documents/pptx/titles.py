"""Every slide needs a title of its own."""

from collections import Counter, defaultdict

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
    typed = {slide: _typed_title(slide) for slide in deck.slides if slide.title is None}
    uses = Counter(plain(slide.title.text if slide.title else typed[slide]) for slide in deck.slides)
    for slide in deck.slides:
        if slide.title is None:
            _report_missing(survey, slide, typed[slide] if uses[plain(typed[slide])] == 1 else "")
        elif not slide.place.hidden:
            by_title[plain(slide.title.text)].append(slide)
    for slides in by_title.values():
        if len(slides) > 1:
            echoes_cover = slides[0] is deck.slides[0] and slides != deck.slides[: len(slides)]
            _report_duplicates(survey, slides, echoes_cover)


def _typed_title(slide: Slide) -> str:
    """A short line in a text box that stands above all other text, in larger type than any of it."""
    written = [it for it in slide.leaves if it.text and it.role not in MARGINAL]
    boxes = [it.box for it in written if it.box]
    if len(written) < 2 or len(boxes) < len(written):
        return ""
    (top, box), *others = sorted(zip(written, boxes, strict=True), key=lambda it: it[1].top)
    lines = [it for it in top.paragraphs if text_of(it).strip()]
    is_apart = all(box.top < it.top and (box.top + box.bottom) / 2 <= it.top for _, it in others)
    is_largest = min(_sizes(top)) >= SMALLEST_TITLE and all(min(_sizes(top)) > max(_sizes(it)) for it, _ in others)
    text = " ".join(top.text.split())
    is_line = len(lines) == 1 and len(text) <= LONGEST_TITLE and not text.endswith((".", ",")) and is_real_title(text)
    return text if is_apart and is_largest and is_line and top.role is None and not top.is_turned else ""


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
