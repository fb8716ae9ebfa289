"""An aria-label that replaces the words that people see."""

from audits.engine.fixes.model import Fix
from audits.engine.fixes.site import Site, plain_words

RULES = ("label-content-name-mismatch",)


def propose(site: Site) -> Fix | None:
    if "aria-labelledby" in site.element.attributes or not plain_words(site.element.text):
        return None
    return site.fix("review", "Lets the visible text be the name.", site.write.remove(site.element, "aria-label"))
