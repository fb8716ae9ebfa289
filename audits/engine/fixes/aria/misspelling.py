"""An attribute, a role or a value that is nearly right."""

from audits.engine.fixes.model import Edit, Fix
from audits.engine.fixes.site import Site
from audits.engine.markup.vocabulary import ARIA_ATTRIBUTES, ARIA_ROLES
from audits.engine.rules.wording import complaints_of, likely_meant

RULES = ("aria-valid-attr", "aria-roles", "aria-valid-attr-value")
TRUTH = {"yes": "true", "1": "true", "on": "true", "no": "false", "0": "false", "off": "false"}


def propose(site: Site) -> Fix | None:
    correct = {"aria-valid-attr": _attribute, "aria-roles": _role, "aria-valid-attr-value": _value}[
        site.finding.rule_id
    ]
    edits = [edit for wrong in complaints_of(site.case) if (edit := correct(wrong, site))]
    return site.fix("review", "Corrects the spelling, so that it takes effect.", *edits) if edits else None


def _attribute(wrong: str, site: Site) -> Edit | None:
    meant = "role" if wrong == "aria-role" else likely_meant(wrong, ARIA_ATTRIBUTES)
    if meant is None or meant in site.element.attributes:
        return None
    written = site.write.required_attribute(site.element, wrong)
    return site.write.replace(written.span, written.text.replace(written.name, meant, 1))


def _role(wrong: str, site: Site) -> Edit | None:
    meant = likely_meant(wrong, ARIA_ROLES)
    return site.write.set(site.element, "role", meant) if meant else None


def _value(wrong: str, site: Site) -> Edit | None:
    name = wrong.partition("=")[0]
    value = site.element.attributes.get(name, "").strip().lower()
    meant = TRUTH.get(value) or likely_meant(
        value, frozenset({"true", "false", "mixed", "polite", "assertive", "page"})
    )
    return site.write.set(site.element, name, meant) if meant else None
