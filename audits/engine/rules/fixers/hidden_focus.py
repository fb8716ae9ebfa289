"""Fixes a control that takes focus inside aria-hidden: exposes it, or takes it out of the tab order."""

import re

from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site

MAY_CHANGE = ("exposure", "name", "focus")
CONSTANT = re.compile(r"""aria-hidden(?:\s*=\s*["'{]?true["'}]?)?""", re.IGNORECASE)


def propose(site: Site) -> Fix | None:
    element, write = site.element, site.write
    links = [it for it in site.case.related if it.tag == "a"]
    others = {
        it.attributes.get("href") for it in site.elements if it.tag == "a" and it not in links and it.text.strip()
    }
    if links and links == site.case.related and all(link.attributes.get("href") in others for link in links):
        edits = (write.set(link, "tabindex", "-1") for link in links)
        return site.fix("review", "Takes a hidden duplicate of another link out of the tab order.", *edits)
    if (
        site.case.scene.is_template
        and (hidden := write.attribute(element, "aria-hidden"))
        and not CONSTANT.fullmatch(hidden.text)
    ):
        return None  # it follows a state, such as a closed menu, which `inert` must follow too
    # Taking it out of the tab order instead would leave a control that only a mouse can use.
    removal = write.remove(element, "aria-hidden")
    return site.fix("review", "Lets assistive technology see what everyone else can use.", removal)
