"""Nothing on the page says what the field is for, and a visible label does not fit."""

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.fixes.forms.ask_label import QUESTION
from audits.engine.fixes.site import Site

RULES = ("label", "select-name", "placeholder-as-label")
MAY_CHANGE = ("name",)


def propose(site: Site) -> Fix | None:
    return site.ask(
        QUESTION, "Names the field without a visible label.", site.write.set(site.element, "aria-label", ANSWER)
    )
