"""Names a finding so that it is known again after lines move, the file is reformatted, or other elements change.

Version 1 is: "1", 7 digits for the file's path, and 24 for the rule, the element's likeness and its rank among
like elements. The last part alone survives a rename. Released fingerprints must never change: a better method
gets a new first digit, and this one stays to match old findings.
"""

import hashlib
import re

from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import GENERATED_ID
from audits.engine.markup.vocabulary import HEADINGS, words

VERSION = "1"
IDENTIFYING = ("id", "name", "for", "href", "src")
IDENTIFYING_PROP = re.compile(
    r"""(?<![\w-])(?:id|name|for|href|to|src|icon|on-?click|click)[\])]?=(?:"[^"]*"|'[^']*'|\{[^}]*)""", re.IGNORECASE
)
# A container's text changes with edits that have nothing to do with it.
KNOWN_BY_TEXT = HEADINGS | words("a button label summary th option")
WORDS_OF_TEXT = 12


def likeness_of(element: Element, all_text: str, classes: list[str]) -> str:
    if element.tag in ("html", "body"):
        return element.tag
    attributes = {name: it for name, it in element.attributes.items() if GENERATED_ID not in it}
    identity = next((f"{name}={attributes[name].strip()}" for name in IDENTIFYING if attributes.get(name)), None)
    own_text = " ".join(child for child in element.children if isinstance(child, str))
    text = re.findall(r"\w+", all_text if element.tag in KNOWN_BY_TEXT else own_text)[:WORDS_OF_TEXT]
    if "id" in attributes:
        text = []
    fallback = [] if identity or text else sorted(classes)
    return " ".join([element.tag, identity or "", attributes.get("type", "").lower(), *text, *fallback])


def likeness_of_call(name: str, start_tag: str, element: Element) -> str:
    """From the call as it is written, so that restyling the component renames none of its uses' findings."""
    identity = IDENTIFYING_PROP.search(start_tag)
    return " ".join([name, *re.findall(r"\w+", identity[0] if identity else ""), ">", element.tag])


def fingerprint(path: str, rule_id: str, likeness: str, rank: int) -> str:
    element = _digest("\n".join([rule_id, likeness, str(rank)]))
    return VERSION + _digest(path)[:7] + element[:24]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
