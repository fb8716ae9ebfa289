"""Asks for an aria-label, for a field that has no room for a visible label."""

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.rules.fixers.ask_label import QUESTION
from audits.engine.rules.site import Site

MAY_CHANGE = ("name",)


def propose(site: Site) -> Fix | None:
    edit = site.write.set(site.element, "aria-label", ANSWER)
    return site.ask(QUESTION, "Names the field without a visible label.", edit)
