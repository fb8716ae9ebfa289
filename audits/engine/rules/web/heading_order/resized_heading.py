"""Offers to raise headings whose look would change with their level."""

from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site
from audits.engine.rules.web.heading_order.heading_level import new_levels, reason_for, renamed

MAY_CHANGE = ("tag", "look", "layout")


def propose(site: Site) -> Fix | None:
    if not (levels := new_levels(site)):
        return None
    fix = site.fix("review", f"{reason_for(levels)} Their size may change.", *renamed(levels, site))
    # With no styles at all, a heading's size is only that of its level.
    is_unstyled = not (site.case.has_styles or site.case.scene.missing_sheets or site.case.scene.is_template)
    return fix if is_unstyled else site.offer(fix, f"Make it level {levels[site.element]}, though its size may change?")
