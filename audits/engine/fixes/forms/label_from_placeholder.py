"""A placeholder, or a list box's prompt, has the words for a label."""

import re

from audits.engine.fixes.forms.labelling import new_label
from audits.engine.fixes.model import Fix
from audits.engine.fixes.site import Site, plain_words
from audits.engine.markup.unknowns import has_unknown

RULES = ("placeholder-as-label", "select-name")
# An example of a value, or a prompt with no subject, says nothing of what is asked.
NO_NAME = re.compile(r"e\.?g\.?\s|ex\b|.*[@/\d]|(?:please )?(?:select|choose)(?: one)?$|all$|none$|any$", re.IGNORECASE)


def propose(site: Site) -> Fix | None:
    field = site.element
    prompt = field.attributes.get("placeholder")
    written = site.write.attribute(field, "placeholder")
    is_computed = written and site.case.scene.is_template and re.search(r"\{[%{]|@", written.text)
    if has_unknown(prompt) or is_computed or (written and site.write.has_directive(field)):
        copy = site.write.add(field, site.write.copied(field, "placeholder", "aria-label"))
        return site.fix("review", "Names the field after its placeholder. A visible label would be better still.", copy)
    if field.tag == "select":
        first = next((it for it in field.descendants() if it.tag == "option"), None)
        prompt = first.text if first and first.attributes.get("value") == "" else None
    words = plain_words((prompt or "").strip(" .…-–—\n\t"))
    if words is None or NO_NAME.match(words):
        return None
    return site.fix("review", "Adds a label that stays visible, in the field's own words.", *new_label(site, words))
