"""Corrects a misspelt ARIA attribute, role or value."""

from difflib import get_close_matches

from audits.engine.edits.model import Edit, Fix
from audits.engine.markup.vocabulary import ARIA_ATTRIBUTES, ARIA_ROLES, HTML_ELEMENTS
from audits.engine.rules.site import Site
from audits.engine.rules.wording import complaints_of, likely_meant

MAY_CHANGE = ("role", "state", "name", "exposure")
TRUTH = {"yes": "true", "1": "true", "on": "true", "no": "false", "0": "false", "off": "false"}


def propose(site: Site) -> Fix | None:
    correct = {"aria-valid-attr": _attribute, "aria-roles": _role, "aria-valid-attr-value": _value}[
        site.finding.rule_id
    ]
    edits = [edit for wrong in complaints_of(site.case) if (edit := correct(wrong, site))]
    reason = f"Corrects the spelling to {', '.join(f'`{it.new}`' for it in edits)}, so that it takes effect."
    return site.fix("review", reason, *edits) if edits else None


def _attribute(wrong: str, site: Site) -> Edit | None:
    meant = "role" if wrong == "aria-role" else likely_meant(wrong, ARIA_ATTRIBUTES)
    if meant is None or meant in site.element.attributes:
        return None
    written = site.write.required_attribute(site.element, wrong)
    return site.write.replace(written.span, written.text.replace(written.name, meant, 1))


def _role(wrong: str, site: Site) -> Edit | None:
    """Corrects only a typing slip: `header` is a real word, and does not become `rowheader`."""
    near = get_close_matches(wrong.lower(), sorted(ARIA_ROLES), cutoff=0.8)
    slips = [it for it in near if abs(len(it) - len(wrong)) <= 1]
    is_sure = len(slips) == 1 and wrong.lower() not in HTML_ELEMENTS
    return site.write.set(site.element, "role", slips[0]) if is_sure else None


def _value(wrong: str, site: Site) -> Edit | None:
    name = wrong.partition("=")[0]
    value = site.element.attributes.get(name, "").strip().lower()
    meant = TRUTH.get(value) or likely_meant(
        value, frozenset({"true", "false", "mixed", "polite", "assertive", "page"})
    )
    return site.write.set(site.element, name, meant) if meant else None
