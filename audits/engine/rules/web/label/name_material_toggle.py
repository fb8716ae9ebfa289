"""Names an empty Angular Material checkbox or toggle from the text beside it."""

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import FIELDS
from audits.engine.rules.site import Site, quoted, siblings

MAY_CHANGE = ("name",)
TOGGLES = ("mat-checkbox", "mat-slide-toggle", "mat-radio-button")


def propose(site: Site) -> Fix | None:
    toggle, write = site.element.parent, site.write
    if toggle is None or toggle.start_tag is None or toggle.start_tag.name not in TOGGLES:
        return None
    others = [it for it in (*siblings(toggle, -1), *siblings(toggle, 1)) if isinstance(it, str) or not _is_icon(it)]
    caption = others[0] if len(others) == 1 and isinstance(others[0], Element) else None
    words = _words_of(caption, site) if caption and write.is_shown_whenever(caption, toggle) else None
    # The component takes `aria-label` as an input, and passes it to its field.
    if caption and words:
        reason = f"Names it after the words beside it, {quoted(words)}."
        return site.fix("review", reason, write.add(toggle, f'aria-label="{words}"'))
    return site.ask(
        "What does this turn on?", "Gives it a label.", write.append(toggle, ANSWER), also=["text", "layout"]
    )


def _is_icon(element: Element) -> bool:
    return element.start_tag is not None and element.start_tag.name.endswith("-icon")


def _words_of(caption: Element, site: Site) -> str | None:
    """The text as it is in the source, so that a translated string stays translated."""
    if not (caption.start_tag and caption.end_tag and caption.text.strip()) or caption.tag in (*FIELDS, "a", "button"):
        return None
    written = site.write.source_of(site.write.text_span(caption.start_tag.end - 1, caption.end_tag.start + 1))[1:-1]
    words = " ".join(written.replace("&nbsp;", " ").split())
    return None if any(mark in words for mark in '<"@') or site.write.has_directive(caption) else words
