"""Marks up a table's header cells, and corrects their scope."""

from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site, quoted

MAY_CHANGE = ("tag", "role", "state", "look", "layout")


def propose(site: Site) -> Fix | None:
    write, cells = site.write, [site.element] if site.finding.rule_id == "scope-attr-valid" else site.case.related
    reason = (
        f"Makes header cells of {quoted(' | '.join(it.text for it in cells))}. Browsers show them bold and centred."
    )
    if site.finding.rule_id == "scope-attr-valid":
        return site.fix("review", reason, *write.rename(site.element, "th")) if site.element.tag == "td" else None
    edits = []
    for cell in site.case.related:
        edits += write.rename(cell, "th")
        edits += [] if "scope" in cell.attributes else [write.set(cell, "scope", site.case.seen.detail("scope"))]
    return site.fix("review", reason, *edits) if edits else None
