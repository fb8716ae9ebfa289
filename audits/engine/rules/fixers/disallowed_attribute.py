"""Fixes an ARIA attribute that the element's role does not support."""

from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site
from audits.engine.rules.wording import complaints_of

MAY_CHANGE = ("role", "state", "name")
# Removing these would throw away the author's words or a state: the element needs a fitting role instead.
CARRIES_WORDS = ("aria-label", "aria-labelledby")


def propose(site: Site) -> Fix | None:
    element, write = site.element, site.write
    names = [complaint.partition("=")[0] for complaint in complaints_of(site.case)]
    if not names:
        return None
    if any(name in CARRIES_WORDS for name in names):
        if "role" in element.attributes or element.tag not in ("div", "span", "i"):
            return None
        role = "group" if element.text.strip() or any(it.tag != "svg" for it in element.child_elements) else "img"
        return site.fix(
            "review", f"Gives it the role “{role}”, so that its name is read.", write.set(element, "role", role)
        )
    removals = (write.remove(element, name) for name in names)
    return site.fix("review", f"Removes {', '.join(names)}, which this element's role does not support.", *removals)
