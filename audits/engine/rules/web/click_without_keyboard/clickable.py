"""What the fixes for a clickable element share."""

import re
from collections.abc import Sequence

from audits.engine.edits.model import ANSWER, Aspect, Edit, Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import HEADINGS
from audits.engine.rules.site import Site
from audits.engine.source import Span

CLICK = re.compile(r"(?:onclick|\(click\)|@onclick|@click|v-on:click|x-on:click)(?![\w-])", re.IGNORECASE)
BARE = "all: unset; outline: revert"
# TypeScript that names the element's type would no longer compile.
TYPED_AS = re.compile(r"\bHTML(?:Div|Span|Anchor|Paragraph)Element\b")


def may_be_button(element: Element) -> bool:
    """One that handles keys already would fire twice as a real button."""
    return (
        element.attributes.get("role", "button") == "button" and not has_keys(element) and not is_material_icon(element)
    )


def may_become_button(site: Site) -> bool:
    element = site.element
    if element.tag not in ("div", "span", "a", "p") or heading_in(element) or element.open_attributes:
        return False
    source = site.write.project.required_source(site.case.scene.span_of(element).path)
    return may_be_button(element) and not TYPED_AS.search(source.text)


def resets_of(site: Site) -> list[str] | None:
    """The declarations by which a button would look like the element. None if its styles are not known."""
    case = site.case
    is_seen = case.styles_complete or case.scene.styles.has_app_styles
    return case.seen.remedy.resets if is_seen or not (case.scene.is_template and site.element.classes) else None


def as_button(site: Site, *styling: Edit, attributes: Sequence[str] = (), also: Sequence[Aspect] = ()) -> Fix:
    element, write = site.element, site.write
    edits = [*write.rename(element, "button"), *styling, write.add(element, *button_attributes(site), *attributes)]
    reason = f"Replaces the <{element.tag}> with a button, which takes focus and answers Enter and Space."
    return fix_or_question(site, reason, edits + without_button_role(site), also)


def with_inline_style(site: Site, fix: Fix) -> Fix:
    """A project that has stylesheets may not want a style attribute."""
    has_sheets = site.case.has_styles or site.case.scene.missing_sheets
    return site.offer(fix, "Use a button, with a style attribute that keeps the look?") if has_sheets else fix


def is_material_icon(element: Element) -> bool:
    return element.start_tag is not None and element.start_tag.name == "mat-icon"


def has_keys(element: Element) -> bool:
    return any(event.startswith("key") for event in element.listeners)


def heading_in(element: Element) -> Element | None:
    """A heading inside a button loses its role."""
    return next((it for it in element.descendants() if it.tag in HEADINGS), None)


def click_handlers(site: Site) -> list[Span]:
    tag, variant = site.element.start_tag, site.case.scene.variant
    spans = [variant.origin(it.start, it.end) for it in tag.attributes] if tag else []
    return [span for span in spans if CLICK.match(site.write.source_of(span))]


def name_if_needed(site: Site) -> list[str]:
    is_named = any(map(_has_name, (site.element, *site.element.descendants())))
    return [] if is_named else [site.write.spelt("aria-label", ANSWER)]


def button_attributes(site: Site) -> list[str]:
    return [site.write.spelt("type", "button"), *name_if_needed(site)]


def without_button_role(site: Site) -> list[Edit]:
    return [site.write.remove(site.element, name) for name in ("role", "tabindex") if name in site.element.attributes]


def fix_or_question(site: Site, reason: str, edits: list[Edit], also: Sequence[Aspect] = ()) -> Fix:
    if name_if_needed(site):
        return site.ask("What does this control do?", reason, *edits, also=also)
    return site.fix("review", reason, *edits, also=also)


def _has_name(element: Element) -> bool:
    is_icon = (
        any(it.attributes.get("aria-hidden") == "true" for it in (element, *element.ancestors())) or element.opaque
    )
    own_text = "".join(child for child in element.children if isinstance(child, str))
    is_icon = (
        is_icon
        or is_material_icon(element)
        or (element.tag == "i" or any("icon" in name or "symbols" in name for name in element.classes))
    )
    return bool(element.attributes.get("alt") or element.attributes.get("aria-label")) or (
        re.search(r"\w", own_text) is not None and not is_icon
    )
