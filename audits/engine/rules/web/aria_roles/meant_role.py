"""Asks which role was meant, where the one that is written does not exist."""

from difflib import get_close_matches

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.findings import Choice
from audits.engine.markup.vocabulary import ARIA_ROLES, words
from audits.engine.rules.site import Site

MAY_CHANGE = ("role", "name")
# People often write an element's name as its role.
ROLES_OF_TAGS = {
    "header": ("banner", "heading"), "footer": ("contentinfo",), "nav": ("navigation",), "aside": ("complementary",),
    "section": ("region",), "a": ("link",), "input": ("textbox",), "select": ("listbox", "combobox"),
    "title": ("heading",), "ul": ("list",), "li": ("listitem",), "svg": ("img",), "progress": ("progressbar",),
}  # fmt: skip
ONLY_IN_TABLES = words("row rowgroup rowheader columnheader cell gridcell")
MEANINGS = {
    "banner": "the page's header",
    "contentinfo": "the page's footer",
    "complementary": "a side panel",
    "region": "a named section",
    "group": "things that belong together",
    "none": "no role",
}


def propose(site: Site) -> Fix | None:
    written = site.element.attributes.get("role", "").strip().lower()
    is_in_table = any(it.tag == "table" or "row" in it.attributes.get("role", "") for it in site.element.ancestors())
    known = sorted(ARIA_ROLES if is_in_table else ARIA_ROLES - ONLY_IN_TABLES)
    roles = dict.fromkeys([*(ROLES_OF_TAGS.get(written) or get_close_matches(written, known)), "group", "none"])
    return site.ask(
        f"“{written}” is not a role. Which one was meant?",
        "Gives it the role that you choose.",
        site.write.set(site.element, "role", ANSWER),
        choices=[Choice(value=it, label=f"{it}: {MEANINGS[it]}" if it in MEANINGS else it) for it in roles],
        may_be_other=True,
    )
