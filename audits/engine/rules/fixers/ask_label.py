"""Asks for the text of a visible label."""

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.rules.fixers.labelling import has_room_for_label, new_label
from audits.engine.rules.site import Site

MAY_CHANGE = ("name", "text", "layout")
QUESTION = "What does this field ask for?"


def propose(site: Site) -> Fix | None:
    return site.ask(QUESTION, "Adds a visible label.", *new_label(site, ANSWER)) if has_room_for_label(site) else None
