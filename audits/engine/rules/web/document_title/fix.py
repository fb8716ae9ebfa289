"""Takes the page's title from its only top heading, or asks for it."""

from audits.engine.edits.model import ANSWER, Edit, Fix
from audits.engine.markup.tree import Element
from audits.engine.rules.site import Site, plain_words

MAY_CHANGE = ()


def propose(site: Site) -> Fix | None:
    scene = site.case.scene
    if scene.span_of(site.element).path != scene.path:
        return None  # the layout would give every page this one's title
    headings = [it for it in site.elements if it.tag == "h1"]
    words = plain_words(headings[0].text) if len(headings) == 1 else None
    if words:
        return site.fix(
            "review", f"Titles the page “{words}”, after its heading.", _title(site, site.write.text(words))
        )
    return site.ask("What is this page for?", "Gives the page a title.", _title(site, ANSWER))


def _title(site: Site, text: str) -> Edit:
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
