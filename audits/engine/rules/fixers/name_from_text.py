"""Names an element from text that it already has: a tooltip, a hidden child or a heading."""

from audits.engine.edits.model import Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown
from audits.engine.markup.vocabulary import HEADINGS
from audits.engine.rules.site import Site, plain_words, quoted

MAY_CHANGE = ("name", "exposure")
TOOLTIPS = (
    "title",
    "mattooltip",
    "data-tooltip",
    "data-bs-title",
    "data-original-title",
    "data-tippy-content",
    "tooltip",
)


def propose(site: Site) -> Fix | None:
    element, write = site.element, site.write
    if site.finding.rule_id == "aria-dialog-name":
        return _after_heading(site)
    for part in (element, *element.descendants()):
        if name := next((name for name in TOOLTIPS if part.attributes.get(name, "").strip()), None):
            if write.attribute(element, "aria-label") or not (part is element or _may_lend(part, site)):
                return None
            label = write.copied(part, name, "aria-label")
            return site.fix("review", f"Names it after its tooltip: `{label}`.", write.add(element, label))
    muted = [it for it in element.descendants() if it.attributes.get("aria-hidden") == "true" and _has_words(it)]
    if len(muted) == 1:
        return site.fix(
            "review",
            f"Lets the text that it shows, {quoted(muted[0].text)}, be read.",
            write.remove(muted[0], "aria-hidden"),
        )
    return None


def _may_lend(part: Element, site: Site) -> bool:
    return site.write.are_together(part, site.element) and site.write.share_scope(site.element, part)


def _has_words(element: Element) -> bool:
    """An icon font's text is a glyph's name, not words for people."""
    looks = " ".join([element.start_tag.name if element.start_tag else "", *element.classes]).lower()
    is_icon = element.tag in ("i", "svg") or any(word in looks for word in ("icon", "symbol", "material"))
    return not is_icon and len(plain_words(element.text) or "") > 1


def _after_heading(site: Site) -> Fix | None:
    dialog, write = site.element, site.write
    heading = next((it for it in dialog.descendants() if it.tag in HEADINGS), None)
    if heading is None or not write.are_together(dialog, heading) or has_unknown(heading.attributes.get("id")):
        return None
    if site.may_repeat(heading):
        return None
    heading_id, edits = site.id_for(heading, heading.text, "title")
    return site.fix(
        "review",
        f"Names the dialog after its heading, {quoted(heading.text)}.",
        write.set(dialog, "aria-labelledby", heading_id),
        *edits,
    )
