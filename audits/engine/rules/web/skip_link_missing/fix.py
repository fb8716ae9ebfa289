"""Adds a skip link and its target. The link is hidden until it has focus."""

from itertools import filterfalse

from audits.engine.edits.model import ANSWER, Edit, Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.fixers.main_content import NOT_SHOWN, named_as_content, surrounds_content
from audits.engine.rules.site import Site, siblings

MAY_CHANGE = ("state", "text", "layout")
CLASS = "skip-to-content"
STYLE = (
    f"<style>.{CLASS} {{ position: absolute; top: 0; left: 0; z-index: 10000; padding: 8px 16px; color: #000; "
    f"background: #fff }} .{CLASS}:not(:focus) {{ transform: translateY(-200%) }}</style>"
)
# The conventional phrase. For any other language a person gives it.
PHRASES = {
    "en": "Skip to main content",
    "de": "Zum Inhalt springen",
    "fr": "Aller au contenu",
    "es": "Saltar al contenido",
}


def propose(site: Site) -> Fix | None:
    write, content = site.write, _main_content(site)
    if content is None or has_unknown(content.attributes.get("id")) or _first(site, "base"):
        return None  # under <base>, a link to a fragment leaves the page
    if wanted := site.case.seen.detail("target"):
        if "id" not in content.attributes:
            return site.fix("review", f"Gives the skip link its target, “{wanted}”.", write.set(content, "id", wanted))
        edit = write.set(site.case.related[0], "href", f"#{content.attributes['id']}")
        return site.fix("review", f"Points the skip link at the main content: `{edit.new.strip()}`.", edit)

    body, root = _first(site, "body"), _first(site, "html")
    if body is None or not body.child_elements:
        return None
    phrase = PHRASES.get(root.attributes.get("lang", "").lower().partition("-")[0]) if root else None
    target, edits = site.id_for(content, "main content")
    style = _style(site)
    attributes = [write.spelt("href", f"#{target}"), *([write.spelt("class", CLASS)] if style else [])]
    gap = write.line_break_before(body.child_elements[0]).removeprefix(" ")
    edits += [
        write.prepend(
            body, f"{gap}<a {' '.join(attributes)}>{write.translatable(phrase, body) if phrase else ANSWER}</a>"
        ),
        *style,
    ]
    link = f"the link “{phrase}”" if phrase else "a link to the main content"
    reason = f"Adds {link} as the first thing that a keyboard reaches."
    return (
        site.fix("review", reason, *edits)
        if phrase
        else site.ask("What should the link to the main content say?", reason, *edits)
    )


def _first(site: Site, tag: str) -> Element | None:
    return next((it for it in site.elements if it.tag == tag), None)


def _main_content(site: Site) -> Element | None:
    main = next((it for it in site.elements if it.tag == "main" or it.attributes.get("role") == "main"), None)
    headings = (
        it for it in site.elements if it.tag == "h1" and not any(up.tag in ("header", "nav") for up in it.ancestors())
    )
    return main or named_as_content(site) or next(headings, None) or _after_navigation(site)


def _after_navigation(site: Site) -> Element | None:
    """What follows the part of the page that holds the navigation."""
    links = site.case.related[:1]
    for part in (*links, *(links[0].ancestors() if links else ())):
        is_bar = part.tag in ("nav", "header") or (part.parent is not None and part.parent.tag == "body")
        following = [it for it in siblings(part, 1) if isinstance(it, Element) and it.tag not in NOT_SHOWN]
        if is_bar and (found := next(filterfalse(surrounds_content, following), None)):
            return None if found.opaque or found.start_tag is None else found
    return None


def _style(site: Site) -> list[Edit]:
    """Where no <style> can be written, the link is simply always shown."""
    head = _first(site, "head")
    if head is None or head.end_tag is None or not site.write.spelling.allows_style_element:
        return []
    gap = site.write.line_break_before(head.child_elements[-1]).removeprefix(" ") if head.child_elements else ""
    last = head.child_elements[-1:]
    if last and site.write.are_together(head, last[0]) and last[0].start_tag and not last[0].opaque:
        return [site.write.after(last[0], gap + STYLE)]
    return [site.write.append(head, STYLE)]
