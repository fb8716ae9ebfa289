"""Turns the text beside a field into its label."""

from audits.engine.edits.model import Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import UNKNOWN
from audits.engine.markup.vocabulary import FIELDS, words
from audits.engine.rules.fixers.labelling import is_in_material_field, label_follows, reference_to
from audits.engine.rules.site import Site, plain_words, quoted, siblings
from audits.engine.source import Span

MAY_CHANGE = ("name",)
HOLDS_CAPTIONS = words("span div p b strong em td th dt small")
MAX_WORDS = 8


def propose(site: Site) -> Fix | None:
    field, write = site.element, site.write
    if (found := words_beside(field)) is None:
        return None
    node, anchor, step = found
    caption = caption_span(node, anchor, step, site)
    if caption is None or write.has_directive(field):
        return None
    shown = node if isinstance(node, str) else node.text
    reason, text = f"Makes a label of {quoted(shown)}, beside the field.", write.source_of(caption)
    if is_in_material_field(field):
        return site.fix("review", reason, write.replace(caption, f"<mat-label>{text}</mat-label>"), also=["layout"])
    if reference := reference_to(field, site, text):
        return site.fix(
            "review", reason, write.replace(caption, f"<label {reference[0]}>{text}</label>"), *reference[1]
        )
    return None


def words_beside(field: Element) -> tuple[Element | str, Element, int] | None:
    """The field's caption, the element that it stands beside, and on which side: after (1) or before (-1)."""
    is_pair = not siblings(field, 1) and len(siblings(field, -1)) == 1
    step = 1 if label_follows(field) and not is_pair else -1
    beside, anchor = siblings(field, step)[:1], field
    if not beside and field.parent and field.parent.tag in ("td", "dd") and _is_only_field(field):
        beside, anchor, step = siblings(field.parent, -1)[:1], field.parent, -1
    return (beside[0], anchor, step) if beside and _is_caption(beside[0]) else None


def _is_only_field(field: Element) -> bool:
    return field.parent is not None and sum(it.tag in FIELDS for it in field.parent.descendants()) == 1


def _is_caption(node: Element | str) -> bool:
    if isinstance(node, Element) and (node.tag not in HOLDS_CAPTIONS or node.child_elements):
        return False
    text = UNKNOWN.sub("x", node if isinstance(node, str) else node.text).strip()
    return plain_words(text) is not None and len(text.split()) <= MAX_WORDS and not text.endswith((".", "!"))


def caption_span(node: Element | str, anchor: Element, step: int, site: Site) -> Span | None:
    text = site.case.scene.variant.text
    if isinstance(node, Element):
        if not (node.start_tag and node.end_tag and site.write.are_together(node, site.element)):
            return None
        start, end = node.start_tag.end, node.end_tag.start
    elif step < 0:
        start, end = text.rfind(">", 0, anchor.start) + 1, anchor.start
    else:
        start, end = anchor.end, (text + "<").find("<", anchor.end)
    inner = text[start:end]
    start, end = start + len(inner) - len(inner.lstrip()), start + len(inner.rstrip())
    if start >= end:
        return None
    span = site.write.text_span(start, end)
    # A translation block or an expression must be taken whole, with what opens and closes it.
    written = site.write.source_of(span)
    is_whole = written.count("{") == written.count("}") and span.path == site.case.scene.span_of(anchor).path
    around = site.write.project.required_source(span.path).text
    return (
        span
        if is_whole and around[: span.start].rstrip().endswith(">") and around[span.end :].lstrip()[:1] in ("<", "")
        else None
    )
