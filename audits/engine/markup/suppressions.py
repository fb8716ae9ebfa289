"""`a11y-ignore RULE: REASON`, in a comment of the dialect's own, suppresses one rule on the next element."""

import re
from bisect import bisect_left
from typing import NamedTuple

from audits.engine.markup.dialects import in_any_dialect
from audits.engine.source import SourceText

RULES = r"[\w.-]*\w(?:[ \t]*,[ \t]*[\w.-]*\w){0,9}"
DIRECTIVE = re.compile(
    rf"{in_any_dialect(lambda it: it.comment_start)}\s*a11y-ignore\s+(?P<rules>{RULES})(?P<reason>.{{0,1000}}?)"
    rf"{in_any_dialect(lambda it: it.comment_end)}"
    rf"|//\s*a11y-ignore\s+(?P<line_rules>{RULES})(?P<line_reason>[^\r\n]*)",
    re.DOTALL,
)
START_TAG = r"<[A-Za-z][\w.:-]*+(?!\s*(?:&&|\|\||[?);]))"  # and not `a<b && …`
# A helper, a form's field or an include is an element too, so that the comment never passes on to the one after it.
ELEMENT = re.compile(f"{START_TAG}|{in_any_dialect(lambda it: it.element_call)}")
OPEN_TAG = re.compile(rf"{START_TAG}(?>=>|[^<>])*+\Z")
MAX_TAG_LENGTH = 2000


class Suppression(NamedTuple):
    """It covers an element that starts anywhere from `start` to `next_tag`."""

    rule_id: str
    reason: str
    start: int
    next_tag: int


def find_suppressions(source: SourceText) -> list[Suppression]:
    if "a11y-ignore" not in source.text:
        return []
    blanked = DIRECTIVE.sub(lambda found: " " * len(found[0]), source.text)
    elements = [*(it.start() for it in ELEMENT.finditer(blanked)), len(blanked)]
    found = []
    for comment in DIRECTIVE.finditer(source.text):
        reason = " ".join((comment["reason"] or comment["line_reason"] or "").split()).lstrip(":-–— ")
        for rule_id in (comment["rules"] or comment["line_rules"]).split(","):
            found.append(Suppression(rule_id.strip(), reason, *_reach(blanked, comment, elements)))
    return found


def _reach(text: str, comment: re.Match[str], elements: list[int]) -> tuple[int, int]:
    """A comment among a tag's attributes is about that tag."""
    around = OPEN_TAG.search(text, max(0, comment.start() - MAX_TAG_LENGTH), comment.start())
    if around and around[0].count("{") <= around[0].count("}"):  # in an open brace, a property holds the element
        return around.start(), around.start()
    return comment.end(), elements[bisect_left(elements, comment.end())]
