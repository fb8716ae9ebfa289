"""Cells that are headers in look or intent, but not in markup."""

from audits.engine.fixes.model import Fix
from audits.engine.fixes.site import Site

RULES = ("table-without-headers", "scope-attr-valid")


def propose(site: Site) -> Fix | None:
    write, reason = site.write, "Makes header cells of the headers. Browsers show them bold and centred."
    if site.finding.rule_id == "scope-attr-valid":
        return site.fix("review", reason, *write.rename(site.element, "th")) if site.element.tag == "td" else None
    edits = []
    for cell in site.case.related:
        edits += write.rename(cell, "th")
        edits += [] if "scope" in cell.attributes else [write.set(cell, "scope", "col")]
    return site.fix("review", reason, *edits) if edits else None
