"""Recognises e-mails. Mail programs drop landmarks and show a message inside a page of their own."""

import re

from audits.engine.markup.scene import Scene
from audits.engine.markup.vocabulary import words

NAMED_SO = re.compile(r"(?:^|[/_.-])(?i:(?:e-?)?mail|mailer|newsletter)s?(?:[/_.-]|Template)|[a-z](?:Em|M)ails?[/.]")
FOR_MAIL_PROGRAMS = re.compile(
    r"""\[if\s[^\]]{0,20}\bmso\b|x-apple-disable-message-reformatting|x-apple-data-detectors|\.ExternalClass\b|
        \#outlook\s+a\b|mso-table-[lr]space|class=["']preheader""",
    re.VERBOSE,
)
SAVED_BY_OFFICE = re.compile(r"""<meta\s+name=["']?ProgId""", re.IGNORECASE)  # such a page has Outlook's markup too
ONLY_IN_PAGES = words("script form input select textarea nav iframe")


def is_email(scene: Scene) -> bool:
    """A folder called `mail` may as well hold an inbox, so nothing in the file may need a browser."""
    if any(it.tag in ONLY_IN_PAGES and "json" not in it.attributes.get("type", "") for it in scene.elements):
        return False
    text = scene.variant.text
    if FOR_MAIL_PROGRAMS.search(text) and not SAVED_BY_OFFICE.search(text):
        return True
    links = (it.attributes for it in scene.elements if it.tag == "link")
    links_styles = any(it.get("rel") == "stylesheet" and "fonts." not in it.get("href", "") for it in links)
    return not links_styles and NAMED_SO.search(scene.path) is not None
