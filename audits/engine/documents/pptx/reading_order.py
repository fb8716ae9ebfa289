"""The order in which a screen reader meets a slide's shapes, which is also the order in which they are stacked."""

from collections.abc import Iterator

from audits.engine.documents.model import DocumentFix, OutlineEntry
from audits.engine.documents.office.alt_text import outline_entry
from audits.engine.documents.office.graphics import graphic_of
from audits.engine.documents.office.mending import Mend
from audits.engine.documents.office.survey import Survey, address, local_name
from audits.engine.documents.pptx.deck import Deck, Slide
from audits.engine.documents.pptx.shapes import MARGINAL, Box, Shape, text_of
from audits.engine.documents.pptx.tables import outline_of
from audits.engine.documents.wording import shorten
from audits.engine.findings import Confidence
from studio.formats.ooxml import Element, shown_children

MAX_COMPARED = 200


def check_order(survey: Survey, deck: Deck) -> None:
    for slide in deck.slides:
        spoken = [(it, it.box) for it in slide.shapes if it.box and _has_words(it) and not it.is_turned]
        if not _check_title_first(survey, slide, spoken):
            _check_columns(survey, slide, [(it, box) for it, box in spoken[:MAX_COMPARED] if not it.is_title])


def _has_words(shape: Shape) -> bool:
    speaks = any(it.text or it.table is not None for it in shape.leaves())
    return speaks and shape.role not in MARGINAL and not shape.is_decorative


def _check_title_first(survey: Survey, slide: Slide, spoken: list[tuple[Shape, Box]]) -> bool:
    title = slide.title
    if title is None or title.box is None or title not in slide.shapes:
        return False
    earlier = slide.shapes[: slide.shapes.index(title)]
    middle = (title.box.top + title.box.bottom) / 2
    early = next((it for it, box in spoken if it in earlier and box.top > middle), None)
    if early is None:
        return False
    fix = DocumentFix(
        grade="safe",
        reason="Moves the title to the start of the reading order. Nothing overlaps it, so the slide looks the same.",
        action="title-first",
        target="\n".join(address(slide.part, it) for it in (slide.tree, _outermost(slide, title))),
        before=f"Title read after “{early.holder.get('name')}”",
        value="Title read first",
    )
    is_clear = all(it.box and not it.is_turned and not title.box.within(it.box).area for it in earlier)
    message = f"“{early.holder.get('name')}” lies below the title, but is read before it."
    likeness = f"{slide.place.key} title"
    survey.add(
        "PPTX-E006", slide.place, likeness, fix=fix if is_clear else None, message=message, confidence=Confidence.MEDIUM
    )
    return True


def _outermost(slide: Slide, shape: Shape) -> Element:
    """With its mc:AlternateContent, if it has one."""
    return next(it for it in (shape.element, *shape.element.iterancestors()) if it.getparent() is slide.tree)


def _check_columns(survey: Survey, slide: Slide, spoken: list[tuple[Shape, Box]]) -> None:
    """Only shapes in one column are compared, so that columns may run either way."""
    for position, (first, lower) in enumerate(spoken):
        for second, upper in spoken[position + 1 :]:
            shared = min(lower.right, upper.right) - max(lower.left, upper.left)
            if upper.bottom <= lower.top and shared * 2 > max(lower.right - lower.left, upper.right - upper.left):
                names = first.holder.get("name"), second.holder.get("name")
                message = "“{}” is read before “{}”, which lies above it.".format(*names)
                survey.add("PPTX-E006", slide.place, f"{slide.place.key} column", decided=False, message=message)
                return


def move_first(mend: Mend) -> None:
    put_first(*mend.elements)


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
