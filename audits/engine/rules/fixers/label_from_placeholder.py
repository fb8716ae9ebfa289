"""Makes a visible label from a placeholder or a list box's prompt."""

import re

from audits.engine.edits.model import Fix
from audits.engine.markup.unknowns import has_unknown
from audits.engine.rules.fixers.labelling import has_room_for_label, is_in_material_field, material_label, new_label
from audits.engine.rules.site import Site, plain_words

MAY_CHANGE = ("name", "text", "layout")
# An example of a value, or a prompt with no subject, says nothing of what is asked.
NO_NAME = re.compile(r"e\.?g\.?\s|ex\b|.*[@/\d]|(?:please )?(?:select|choose)(?: one)?$|all$|none$|any$", re.IGNORECASE)


def propose(site: Site) -> Fix | None:
    field, words = site.element, prompt_of(site)
    if is_in_material_field(field) and is_computed(site):
        text = site.write.interpolated(field, "placeholder")
        return site.fix("review", f"Adds a label with the placeholder's value, `{text}`.", material_label(site, text))
    if words is None or is_computed(site) or not has_room_for_label(site, repeats_words=True):
        return None
    return site.fix("review", f"Adds the label “{words}”, in the field's own words.", *new_label(site, words))


def is_computed(site: Site) -> bool:
    written = site.write.attribute(site.element, "placeholder")
    has_code = (
        written and site.case.scene.is_template and (written.binding or re.search(r"\{[%{]|@\w+[.(\[]", written.text))
    )
    return bool(has_code) or has_unknown(site.element.attributes.get("placeholder"))


def prompt_of(site: Site) -> str | None:
    """Constant words that say what the field asks for."""
    field = site.element
    prompt = field.attributes.get("placeholder")
    if field.tag == "select":
        first = next((it for it in field.descendants() if it.tag == "option"), None)
        prompt = first.text if first and first.attributes.get("value") == "" else None
    words = plain_words((prompt or "").strip(" .…-–—*:\n\t"))
    return None if words is None or NO_NAME.match(words) else words
