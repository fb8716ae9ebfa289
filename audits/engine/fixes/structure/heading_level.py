"""Raises a heading that skips a level, and with it the headings below it and its like after it."""

from itertools import takewhile

from audits.engine.fixes.model import Fix
from audits.engine.fixes.site import Site
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import HEADINGS

RULES = ("heading-order",)


def propose(site: Site) -> Fix | None:
    headings = [it for it in site.elements if it.tag in HEADINGS]
    if site.element not in headings[1:] or any("aria-level" in it.attributes for it in headings):
        return None
    at, scene = headings.index(site.element), site.case.scene
    level, above = _level(site.element), _level(headings[at - 1])
    if level <= above + 1:
        return None
    section = list(takewhile(lambda it: _level(it) >= level, headings[at:]))
    holder = scene.span_of(site.element).path
    # A heading in a layout's footer is not part of this page's section.
    own = [it for it in section if scene.span_of(it).path == holder]
    edits = [edit for it in own for edit in site.write.rename(it, f"h{_level(it) - (level - above - 1)}")]
    reason = f"Makes it level {above + 1}, and moves the headings of its section with it. Their size may change."
    return site.fix("review", reason, *edits)


def _level(heading: Element) -> int:
    return int(heading.tag[1])
