"""Nothing on the page says what the field is for."""

from audits.engine.fixes.forms.labelling import new_label
from audits.engine.fixes.model import ANSWER, Fix
from audits.engine.fixes.site import Site

RULES = ("label", "select-name", "placeholder-as-label")


def propose(site: Site) -> Fix | None:
    field, question = site.element, "What does this field ask for?"
    if site.write.has_directive(field) or any(it.tag in ("td", "th", "label") for it in field.ancestors()):
        return site.ask(
            question, "Names the field; there is no room for a label.", site.write.set(field, "aria-label", ANSWER)
        )
    return site.ask(question, "Adds a visible label.", *new_label(site, ANSWER))
