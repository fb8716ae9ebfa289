"""Gives headings their level without renaming them, where the project's styles or scripts go by their tags."""

from audits.engine.edits.model import Fix
from audits.engine.markup.vocabulary import HEADINGS
from audits.engine.rules.site import Site
from audits.engine.rules.web.heading_order.heading_level import new_levels, reason_for

MAY_CHANGE = ("state",)


def propose(site: Site) -> Fix | None:
    levels = new_levels(site)
    if any(name in HEADINGS for it in levels for name in it.classes):
        return None  # its tag, its class and this would give three levels
    edits = [site.write.set(heading, "aria-level", str(level)) for heading, level in levels.items()]
    return site.fix("review", f"{reason_for(levels)} `aria-level` keeps their look.", *edits) if edits else None
