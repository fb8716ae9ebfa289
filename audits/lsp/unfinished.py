"""Tells a half-typed file from a finished one. HTML has no syntax errors, so its parser cannot."""

import re
from collections import Counter

from audits.engine.markup.vocabulary import VOID_ELEMENTS, words

TAG_START = re.compile(r"<(/?)([A-Za-z][\w.:-]*+)")
# A quote that is not yet closed runs on to the next one, so a value that holds a tag counts as open.
REST_OF_TAG = re.compile(r"""(?:"(?:[^"<]|<(?![A-Za-z/]))*+"|'[^'<]*+'|=>|<[?%].*?[?%]>|[^<>"'])*+>""", re.DOTALL)
LONGEST_TAG = 10_000
NEED_NO_END = VOID_ELEMENTS | words("p li dt dd tr td th thead tbody tfoot option optgroup")
PAIRS = (("{", "}"), ("<!--", "-->"), ("<%", "%>"))


def loose_ends(text: str) -> int:
    """How many tags, elements, braces and comments are left open.

    Branches and scripts give a finished file some too, so compare the count with that of an earlier text.
    """
    count, open_elements = 0, Counter[str]()
    for start in TAG_START.finditer(text):
        rest = REST_OF_TAG.match(text, start.end(), start.end() + LONGEST_TAG)
        if rest is None:
            count += 1
        elif (name := start[2].lower()) not in NEED_NO_END and not rest[0].endswith("/>"):
            open_elements[name] += -1 if start[1] else 1
    count += sum(abs(text.count(opening) - text.count(closing)) for opening, closing in PAIRS)
    return count + sum(map(abs, open_elements.values()))
