"""Matches findings against a policy's `ignore` entries."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from audits.analysis.policy.model import Ignore, path_matches
from audits.engine.findings import Finding

if TYPE_CHECKING:
    from bs4 import Tag

LITERAL = re.compile(r"\\.|\[[^\]]*\]")
# A finding keeps only its element and that element's ancestors, so these would match wrongly.
NEEDS_MORE_OF_THE_PAGE = re.compile(r"[+~]|:(?!(?:not|is|where)\()")


def ignored_by(entries: Sequence[Ignore], path: str, finding: Finding) -> Ignore | None:
    return next((entry for entry in entries if _matches(entry, path, finding)), None)


def selector_problem(selector: str) -> str | None:
    import soupsieve  # slow to import

    if NEEDS_MORE_OF_THE_PAGE.search(LITERAL.sub("", selector)):
        return "A selector here may ask only about an element and its ancestors: tags, ids, classes and attributes."
    try:
        soupsieve.compile(selector)
    except (soupsieve.SelectorSyntaxError, NotImplementedError, ValueError, RecursionError):
        return f"`{selector}` is not a CSS selector."
    return None


def _matches(entry: Ignore, path: str, finding: Finding) -> bool:
    if entry.rule and entry.rule not in (finding.rule_id, *finding.aliases):
        return False
    if entry.path and not path_matches([entry.path], path):
        return False
    if not (entry.selector or entry.role):
        return True
    element = _element_of(finding.lineage)
    if element is None or (entry.role and entry.role.lower() not in str(element.get("role", "")).lower().split()):
        return False
    return not entry.selector or element.css.match(entry.selector)


@lru_cache(maxsize=256)
def _element_of(lineage: str) -> "Tag | None":
    from bs4 import BeautifulSoup  # slow to import

    elements = BeautifulSoup(lineage, "html.parser").find_all()
    return elements[-1] if elements else None
