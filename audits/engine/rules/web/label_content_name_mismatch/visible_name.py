"""Removes an aria-label that replaces the visible text."""

from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site, plain_words

MAY_CHANGE = ("name",)


def propose(site: Site) -> Fix | None:
    text = plain_words(site.element.text)
    if "aria-labelledby" in site.element.attributes or not text:
        return None
    return site.fix(
        "review", f"Lets the visible text, “{text}”, be the name.", site.write.remove(site.element, "aria-label")
    )
