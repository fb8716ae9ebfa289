"""The order in which a screen reader meets a slide's shapes, which is also the order in which they are stacked."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, permutations, starmap

from audits.engine.documents.model import DocumentFix, OutlineEntry
from audits.engine.documents.office.alt_text import outline_entry
from audits.engine.documents.office.graphics import graphic_of
from audits.engine.documents.office.mending import Mend
from audits.engine.documents.office.survey import Survey, address, local_name
from audits.engine.documents.pptx.deck import Deck, Slide
from audits.engine.documents.pptx.shapes import MARGINAL, Box, Shape, text_of
from audits.engine.documents.pptx.stacking import Pair, restacked, swaps_overlapping
from audits.engine.documents.pptx.tables import outline_of
from audits.engine.documents.wording import shorten
from audits.engine.findings import Choice, Confidence, Severity
from studio.formats.ooxml import Element, q, shown_children

MAX_COMPARED = 200
STEP = re.compile(r"\W*(?:[^\W\d]+\s*)?(\d{1,2})(?![\d%]|[.,:]\d)")  # as in "2.", "(2)" or "Step 2"


def check_order(survey: Survey, deck: Deck) -> None:
    for slide in deck.slides:
        spoken = [(it, it.box) for it in slide.shapes if it.box and _has_words(it) and not it.is_turned]
        under_title = _under_title(slide, spoken)
        _check_title_first(survey, slide, under_title)
        _check_columns(survey, slide, [it for it in spoken[:MAX_COMPARED] if not it[0].is_title], under_title)


def _has_words(shape: Shape) -> bool:
    speaks = any(it.text or it.table is not None for it in shape.leaves())
    return speaks and shape.role not in MARGINAL and not shape.is_decorative


def _under_title(slide: Slide, spoken: list[tuple[Shape, Box]]) -> list[Pair]:
    title = slide.title
    if title is None or title.box is None or title not in slide.shapes:
        return []
    middle = (title.box.top + title.box.bottom) / 2
    return [(title, it) for it, box in spoken if box.top > middle]


def _check_title_first(survey: Survey, slide: Slide, wanted: list[Pair]) -> None:
    if not (wrong := _first_reversed(slide, wanted)):
        return
    name = wrong[1].holder.get("name")
    fix = _order_fix(slide, wanted, "Moves the title ahead of the text below it", f"Title read after “{name}”")
    message = f"“{name}” lies below the title, but is read before it."
    likeness = f"{slide.place.key} title"
    survey.add("PPTX-E006", slide.place, likeness, fix=fix, message=message, confidence=Confidence.MEDIUM)


def _check_columns(survey: Survey, slide: Slide, spoken: list[tuple[Shape, Box]], under_title: list[Pair]) -> None:
    """Only shapes in one column are compared, so that columns may run either way."""
    steps = _steps_in_order([it for it, _ in spoken])
    pairs = ((one, two) for (one, upper), (two, lower) in permutations(spoken, 2) if _stands_over(upper, lower))
    wanted = [(upper, lower) for upper, lower in pairs if (lower, upper) not in steps]
    if not (wrong := _first_reversed(slide, wanted)):
        return
    upper_name, lower_name = (it.holder.get("name") for it in wrong)
    before = f"“{lower_name}” is read before “{upper_name}”"
    fix = _order_fix(slide, [*under_title, *wanted, *steps], "Puts each column's text from top to bottom", before)
    if fix and _is_one_column(slide, spoken):
        fix.grade = "review"
    elif fix:
        fix.grade, fix.question = "input", f"Is this the order in which to read the slide? {fix.value}"
        fix.choices, fix.value = [Choice(value="yes", label="Use this order")], ""
        fix.answered = f"{fix.reason} You chose “{{}}”."
    # Shapes that appear one by one may be meant in that order.
    is_animated = slide.root.find(q(".//p:timing//p:spTgt")) is not None
    survey.add(
        "PPTX-E006",
        slide.place,
        f"{slide.place.key} column",
        fix=fix,
        decided=bool(fix) and not is_animated,
        message=f"{before}, which lies above it.",
        severity=Severity.MODERATE,
        confidence=Confidence.LOW,
    )


def _steps_in_order(shapes: list[Shape]) -> set[Pair]:
    """Numbered texts that are read in rising order. Their numbers say more than their places do."""
    numbered = [(it, int(found[1])) for it in shapes if (found := STEP.match(_words_of(it)))]
    return {(one, two) for (one, first), (two, second) in combinations(numbered, 2) if first < second}


def _is_one_column(slide: Slide, spoken: list[tuple[Shape, Box]]) -> bool:
    """Texts side by side may be read by rows or by columns, and a diagram's arrows may lead anywhere."""
    boxes = sorted((box for _, box in spoken), key=lambda it: it.top)
    is_diagram = any(it.kind == "cxnSp" or it.is_arrow for shape in slide.shapes for it in shape.leaves())
    return not is_diagram and all(starmap(_stands_over, pairwise(boxes)))


def _words_of(shape: Shape) -> str:
    return " ".join(it.text for it in shape.leaves()).strip()


def _stands_over(upper: Box, lower: Box) -> bool:
    shared = min(lower.right, upper.right) - max(lower.left, upper.left)
    is_above = upper.bottom <= lower.top and upper.top < lower.top
    return is_above and shared * 2 > max(lower.right - lower.left, upper.right - upper.left)


def _first_reversed(slide: Slide, wanted: list[Pair]) -> Pair | None:
    positions = {it: number for number, it in enumerate(slide.shapes)}
    return next((it for it in wanted if positions[it[0]] > positions[it[1]]), None)


def _order_fix(slide: Slide, wanted: list[Pair], what: str, before: str) -> DocumentFix | None:
    order = restacked(slide.shapes, wanted) if len(slide.shapes) <= MAX_COMPARED else None
    if order is None:
        return None
    is_same = not swaps_overlapping(slide.shapes, order)
    effect = "The slide looks the same." if is_same else "Only text boxes with no fill change places in the stack."
    return DocumentFix(
        grade="safe" if is_same else "review",
        reason=f"{what} in the reading order. {effect}",
        action="order",
        target="\n".join(address(slide.part, it) for it in (slide.tree, *(_outermost(slide, it) for it in order))),
        before=before,
        value=shorten(", ".join(f"“{shorten(_words_of(it), 30) or 'Table'}”" for it in order if _has_words(it)), 400),
    )


def _outermost(slide: Slide, shape: Shape) -> Element:
    """With its mc:AlternateContent, if it has one."""
    return next(it for it in (shape.element, *shape.element.iterancestors()) if it.getparent() is slide.tree)


def reorder(mend: Mend) -> None:
    """The shapes take each other's places. Another fix may have replaced an empty title among them."""
    tree, *shapes = mend.elements
    present = dict.fromkeys(it for it in shapes if it.getparent() is tree)
    ordered = iter(present)
    tree[:] = [next(ordered) if it in present else it for it in tree]


def put_first(tree: Element, shape: Element) -> None:
    tree.insert(sum(local_name(it) in ("nvGrpSpPr", "grpSpPr") for it in shown_children(tree)), shape)


def entries(deck: Deck) -> Iterator[OutlineEntry]:
    for slide in deck.slides:
        role, title = "hidden slide" if slide.place.hidden else "slide", slide.title.text if slide.title else ""
        yield OutlineEntry(depth=0, role=role, text=title, location=slide.place.location)
        for shape in slide.shapes:
            yield from _shape_entries(slide, shape)


def _shape_entries(slide: Slide, shape: Shape) -> Iterator[OutlineEntry]:
    yield from outline_entry(graphic_of(shape.element), 1, slide.at(shape).location)
    for leaf in () if shape.is_decorative else shape.leaves():
        location = slide.at(leaf).location
        if leaf.table is not None:
            yield from outline_of(leaf.table, location)
        for text in filter(str.strip, [leaf.text] if leaf.is_title else map(text_of, leaf.paragraphs)):
            role = "title" if leaf.is_title else "paragraph"
            yield OutlineEntry(depth=1, role=role, text=shorten(text, 300), location=location)
