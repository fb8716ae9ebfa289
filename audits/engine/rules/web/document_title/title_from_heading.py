"""Takes the page's title from its only top heading, unless that is the site's name."""

import re

from msgspec.structs import replace

from audits.engine.edits.model import Fix
from audits.engine.markup.tree import Element
from audits.engine.rules.site import Site, plain_words
from audits.engine.rules.web.document_title.ask_title import has_own_head, title_edit

MAY_CHANGE = ()
LOGO = re.compile(r"logo|brand|site-?(?:name|title)", re.IGNORECASE)


def propose(site: Site) -> Fix | None:
    headings = [it for it in site.elements if it.tag == "h1"]
    words = plain_words(headings[0].text) if len(headings) == 1 else None
    if not words or not has_own_head(site) or _is_logo(headings[0]):
        return None
    if site.case.scene.span_of(headings[0]).path != site.case.scene.path:
        return None  # other pages may include it too
    edit = title_edit(site, site.write.text(words))
    return replace(site.fix("review", f"Titles the page “{words}”, after its heading.", edit), page_name=words)


def _is_logo(heading: Element) -> bool:
    parts = (heading, *heading.ancestors(), *heading.descendants())
    return any(it.tag == "a" or LOGO.search(" ".join([it.attributes.get("id", ""), *it.classes])) for it in parts)
