"""Raises a heading that skips a level, with its subheadings and the following headings of its level."""

import re
from itertools import groupby

from audits.engine.edits.model import Edit, Fix
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import FIELDS, HEADINGS
from audits.engine.rules.site import Site, quoted, siblings

MAY_CHANGE = ("tag",)
SIZE_CLASS = re.compile(r"(?:h|display-|fs-)[1-6]")
BOOTSTRAP_CLASS = re.compile(r"col-(?:sm|md|lg)-\d+|list-group|container-fluid|d-flex|text-muted|table-striped")


def propose(site: Site) -> Fix | None:
    if not (levels := new_levels(site)):
        return None
    write = site.write
    edits = renamed(levels, site)
    if not _uses_bootstrap(site):
        # Only styles can give two levels one look, and the proof shows whether they do.
        return (
            site.fix("review", f"{reason_for(levels)} They keep their size.", *edits) if site.case.has_styles else None
        )
    # Bootstrap has a class for the look of each level.
    edits += [write.add_class(it, it.tag) for it in levels if not any(map(SIZE_CLASS.fullmatch, it.classes))]
    unrendered = not site.case.styles_complete
    return site.fix(
        "review", f"{reason_for(levels)} They keep their size.", *edits, also=["look", "layout"] * unrendered
    )


def renamed(levels: dict[Element, int], site: Site) -> list[Edit]:
    return [edit for heading, level in levels.items() for edit in site.write.rename(heading, f"h{level}")]


def new_levels(site: Site) -> dict[Element, int]:
    """The run of headings around this one that must move. All its findings get the same, so none moves twice."""
    headings = [it for it in site.elements if it.tag in HEADINGS]
    levels = _outline(headings, site)
    runs = (list(run) for moves, run in groupby(headings, lambda it: levels[it] != _level(it)) if moves)
    run = next((it for it in runs if site.element in it), [])
    if any("aria-level" in it.attributes or _is_caption(it) for it in run):
        return {}
    return {it: levels[it] for it in run}


def _is_caption(heading: Element) -> bool:
    """Beside a field, or over a greater heading such as a card's figure, it should be no heading of any level."""
    sides = siblings(heading, -1), siblings(heading, 1)
    beside = [*sides[0], *sides[1]]
    if len(beside) == 1 and isinstance(beside[0], Element) and beside[0].tag in FIELDS:
        return True
    before, after = ([it for it in side if isinstance(it, Element)] for side in sides)
    is_first = not any(it.tag in HEADINGS for it in before)
    return is_first and any(it.tag in HEADINGS and _level(it) < _level(heading) for it in after[:1])


def _outline(headings: list[Element], site: Site) -> dict[Element, int]:
    """Each heading is one level below the heading of its section. Those in other files stay as they are."""
    scene, levels = site.case.scene, dict[Element, int]()
    holder = scene.span_of(site.element).path
    above: list[Element] = []
    for heading in headings:
        above = [it for it in above if _level(it) < _level(heading)]
        is_free = above and scene.span_of(heading).path == holder
        levels[heading] = levels[above[-1]] + 1 if is_free else _level(heading)
        above.append(heading)
    return levels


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
