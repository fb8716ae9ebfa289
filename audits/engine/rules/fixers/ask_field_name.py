"""Nothing on the page says what the field is for, and a visible label does not fit."""

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.rules.fixers.ask_label import QUESTION
from audits.engine.rules.site import Site

MAY_CHANGE = ("name",)


def propose(site: Site) -> Fix | None:
    return site.ask(
        QUESTION, "Names the field without a visible label.", site.write.set(site.element, "aria-label", ANSWER)
    )
