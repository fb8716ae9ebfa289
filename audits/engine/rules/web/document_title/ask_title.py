"""Asks for the page's title."""

from audits.engine.edits.model import ANSWER, Edit, Fix
from audits.engine.markup.tree import Element
from audits.engine.rules.site import Site

MAY_CHANGE = ()


def propose(site: Site) -> Fix | None:
    if not has_own_head(site):
        return None
    return site.ask("What is this page for?", "Gives the page a title.", title_edit(site, ANSWER))


def has_own_head(site: Site) -> bool:
    """A layout would give every page this one's title."""
    return site.case.scene.span_of(site.element).path == site.case.scene.path


def title_edit(site: Site, text: str) -> Edit:
    def first(tag: str) -> Element | None:
        return next(
            (it for it in site.elements if it.tag == tag and all(up.tag != "svg" for up in it.ancestors())), None
        )

    write = site.write
    if title := first("title"):
        return write.append(title, text)
    head = first("head")
    if head is None:
        return write.prepend(site.element, f"<head><title>{text}</title></head>")
    # After the others, since the charset must come early.
    last = head.child_elements[-1:]
    if last and write.are_together(head, last[0]):
        return write.after(last[0], f"{write.line_break_before(last[0])}<title>{text}</title>")
    return write.append(head, f"<title>{text}</title>")
