"""`a11y-ignore RULE: REASON`, in a comment of the dialect's own, suppresses one rule on the next element."""

import re
from typing import NamedTuple

from audits.engine.source import SourceText

DIRECTIVE = re.compile(
    r"""(?:<!--|\{\#-?|@\*|/\*|\{%-?\s*comment\s*-?%\})\s*a11y-ignore\s+(?P<rule>[\w.-]*\w)(?P<reason>.{0,1000}?)
            (?:-->|-?\#\}|\*@|\*/|\{%-?\s*endcomment\s*-?%\})
        |//\s*a11y-ignore\s+(?P<line_rule>[\w.-]*\w)(?P<line_reason>[^\r\n]*)""",
    re.VERBOSE | re.DOTALL,
)
START_TAG = re.compile(r"<[A-Za-z]")


class Suppression(NamedTuple):
    rule_id: str
    reason: str
    start: int
    # Where the next start tag is. A helper that writes an element, such as Html.TextBoxFor, may come before it.
    next_tag: int


def find_suppressions(source: SourceText) -> list[Suppression]:
    if "a11y-ignore" not in source.text:
        return []
    blanked = DIRECTIVE.sub(lambda found: " " * len(found[0]), source.text)
    found = []
    for comment in DIRECTIVE.finditer(source.text):
        tag = START_TAG.search(blanked, comment.end())
        reason = " ".join((comment["reason"] or comment["line_reason"] or "").split()).lstrip(":-–— ")
        rule_id = comment["rule"] or comment["line_rule"]
        found.append(Suppression(rule_id, reason, comment.end(), tag.start() if tag else len(blanked)))
    return found
