from audits.engine.edits.model import ANSWER, Fix
from audits.engine.rules.site import Site

MAY_CHANGE = ("name", "text", "look", "layout")


def propose(site: Site) -> Fix | None:
    edit = site.write.append(site.element, ANSWER)
    return site.ask("What is this section about?", "Gives the heading its text.", edit)
