"""Tells a half-typed file from a finished one. HTML has no syntax errors, so its parser cannot."""

import re
from collections import Counter

from audits.engine.markup.vocabulary import HTML_ELEMENTS, VOID_ELEMENTS, words

TAG_START = re.compile(r"<(/?)([A-Za-z][\w.:-]*+)")
BRACES = r"\{(?>[^{}]|" * 5 + "(?!)" + r")*+\}" * 5
BRACKETS = r"\((?>[^()]|" * 5 + "(?!)" + r")*+\)" * 5
CODE = rf"{BRACES}|@\w++ ?{BRACKETS}|<[?%].*?[?%]>"  # which may hold quotes and angle brackets
# A quote that is not yet closed runs on to the next one, so a value that holds a tag counts as open.
REST_OF_TAG = re.compile(rf"""(?>"(?>[^"<]|<(?![A-Za-z/]))*+"|'(?>[^'<]|<[?%])*+'|{CODE}|=>|[^<>"'])*+>""", re.DOTALL)
TYPE_ENDS = re.compile(r"\s*+[,|&\[<]|(?>>|\[])++\s*+(?:[();,=|{}]|$)", re.MULTILINE)
LONGEST_TAG = 10_000
NEED_NO_END = VOID_ELEMENTS | words("p li dt dd tr td th thead tbody tfoot option optgroup")
PAIRS = (("{", "}"), ("<!--", "-->"), ("<%", "%>"))


def loose_ends(text: str) -> int:
    """How many tags, elements, braces and comments are left open.

    Branches and scripts give a finished file some too, so compare the count with that of an earlier text.
    """
    count, open_elements = 0, Counter[str]()
    for start in (it for it in TAG_START.finditer(text) if not _is_type_argument(it)):
        rest = REST_OF_TAG.match(text, start.end(), start.end() + LONGEST_TAG)
        if rest is None:
            count += 1
        elif (name := start[2].lower()) not in NEED_NO_END and not rest[0].endswith("/>"):
            open_elements[name] += -1 if start[1] else 1
    count += sum(abs(text.count(opening) - text.count(closing)) for opening, closing in PAIRS)
    return count + sum(map(abs, open_elements.values()))


def _is_type_argument(start: re.Match[str]) -> bool:
    """As in `useState<string>()`, and not as in `a<b>(bold)</b>` or `a<Icon />`."""
    text = start.string
    follows_name = start.start() > 0 and text[start.start() - 1].isalnum()
    return follows_name and not start[1] and start[2] not in HTML_ELEMENTS and bool(TYPE_ENDS.match(text, start.end()))
