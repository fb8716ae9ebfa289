from audits.engine.edits.model import Fix
from audits.engine.markup.vocabulary import FIELDS
from audits.engine.rules.site import Site

MAY_CHANGE = ()


def propose(site: Site) -> Fix | None:
    element, write = site.element, site.write
    takes_focus = (
        element.tag in FIELDS or element.tag == "button" or (element.tag == "a" and "href" in element.attributes)
    )
    edit = write.remove(element, "tabindex") if takes_focus else write.set(element, "tabindex", "0")
    return site.fix("review", "Returns it to the page's own tab order.", edit)
