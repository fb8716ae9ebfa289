"""Turns a list's other children into items, and puts loose items in a list."""

from audits.engine.edits.model import Edit, Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import words
from audits.engine.rules.site import Site

MAY_CHANGE = ("tag", "role", "exposure", "look", "layout")
ALLOWED_IN_LIST = words("li script template")


def propose(site: Site) -> Fix | None:
    return _items_for_list(site) if site.finding.rule_id == "list" else _list_for_items(site)


def _items_for_list(site: Site) -> Fix | None:
    edits = []
    for stray in site.element.child_elements:
        if stray.opaque or stray.tag in ALLOWED_IN_LIST:
            continue
        if stray.tag not in ("ul", "ol") and any(it.tag == "li" for it in stray.child_elements):
            return None  # a wrapper around items carries something that a person must place
        edits += _as_item(stray, site)
    return site.fix("review", "Makes each entry of the list an item.", *edits) if edits else None


def _as_item(stray: Element, site: Site) -> list[Edit]:
    write = site.write
    if stray.tag == "div" and "role" not in stray.attributes:
        is_divider = stray.classes and not (stray.child_elements or stray.text.strip() or "id" in stray.attributes)
        return [*write.rename(stray, "li"), *([write.set(stray, "aria-hidden", "true")] if is_divider else [])]
    elements = site.element.child_elements
    before = elements[: elements.index(stray)][-1:]
    if stray.tag in ("ul", "ol") and before and before[0].tag == "li" and write.are_together(before[0], stray):
        return [write.replace(write.end_tag(before[0]), ""), write.after(stray, "</li>")]
    on_one_line = write.wrap(stray, "<li>", "</li>")
    is_long = "\n" in site.case.scene.variant.text[stray.start : stray.end]
    return write.wrap_lines(stray, stray, "<li>", "</li>") if is_long else on_one_line


def _list_for_items(site: Site) -> Fix | None:
    item, write = site.element, site.write
    parent = item.parent
    if parent is None or parent.tag in ("ul", "ol", "menu"):
        return None
    around = [it for it in parent.children if not isinstance(it, str) or it.strip()]
    items = [it for it in around if isinstance(it, Element) and it.tag == "li"]
    if parent.tag == "div" and "role" not in parent.attributes and items == around:
        return site.fix("review", "Makes the element around the items a list.", *write.rename(parent, "ul"))
    is_one_run = around[around.index(items[0]) :][: len(items)] == items
    if not is_one_run or site.may_repeat(items[-1]) or not write.are_together(*items):
        return None
    return site.fix(
        "review", "Puts the items in a list.", write.before(items[0], "<ul>"), write.after(items[-1], "</ul>")
    )
