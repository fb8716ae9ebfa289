"""Wraps the content in a <main>, where no single element holds it all."""

from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site
from audits.engine.rules.web.landmark_one_main.main_landmark import content_of_body

MAY_CHANGE = ()


def propose(site: Site) -> Fix | None:
    write, content = site.write, content_of_body(site)
    if not content or not write.are_together(content[0], content[-1]):
        return None
    edits = write.wrap_lines(content[0], content[-1], "<main>", "</main>")
    return site.fix("review", "Puts the page's content in a <main>.", *edits)
