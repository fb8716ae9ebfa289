"""Raises a heading that skips a level, with its subheadings and the following headings of its level."""

import re
from itertools import takewhile

from audits.engine.edits.model import Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import HEADINGS
from audits.engine.rules.site import Site, quoted

MAY_CHANGE = ("tag",)
SIZE_CLASS = re.compile(r"(?:h|display-|fs-)[1-6]")
BOOTSTRAP_CLASS = re.compile(r"col-(?:sm|md|lg)-\d+|list-group|container-fluid|d-flex|text-muted|table-striped")


def propose(site: Site) -> Fix | None:
    if not (levels := new_levels(site)):
        return None
    write = site.write
    edits = [edit for heading, level in levels.items() for edit in write.rename(heading, f"h{level}")]
    if not _uses_bootstrap(site):
        return site.fix("review", f"{reason_for(levels)} Their size may change.", *edits, also=["look", "layout"])
    # Bootstrap has a class for the look of each level.
    edits += [write.add_class(it, it.tag) for it in levels if not any(map(SIZE_CLASS.fullmatch, it.classes))]
    unrendered = not site.case.styles_complete
    return site.fix(
        "review", f"{reason_for(levels)} They keep their size.", *edits, also=["look", "layout"] * unrendered
    )


def new_levels(site: Site) -> dict[Element, int]:
    headings = [it for it in site.elements if it.tag in HEADINGS]
    if site.element not in headings[1:]:
        return {}
    at, scene = headings.index(site.element), site.case.scene
    level, above = _level(site.element), _level(headings[at - 1])
    section = list(takewhile(lambda it: _level(it) >= level, headings[at:]))
    if level <= above + 1 or any("aria-level" in it.attributes for it in section):
        return {}
    holder = scene.span_of(site.element).path
    # A heading in a layout's footer is not part of this page's section.
    return {it: _level(it) - (level - above - 1) for it in section if scene.span_of(it).path == holder}


def reason_for(levels: dict[Element, int]) -> str:
    heading, level = next(iter(levels.items()))
    return f"Makes {quoted(heading.text)} level {level}, and moves the headings of its section with it."


def _level(heading: Element) -> int:
    written = heading.attributes.get("aria-level", "")
    return int(written if written.isdecimal() else heading.tag[1])


def _uses_bootstrap(site: Site) -> bool:
    links = (it.attributes.get("href", "") for it in site.elements if it.tag == "link")
    is_linked = any(re.search(r"bootstrap(?!-)", it, re.IGNORECASE) for it in links)
    return is_linked or any(BOOTSTRAP_CLASS.fullmatch(name) for it in site.elements for name in it.classes)
