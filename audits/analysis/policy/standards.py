"""Which WCAG criteria each standard asks for."""

from collections.abc import Iterable
from typing import NamedTuple

from audits.engine.documents.formats import ENDINGS
from audits.engine.rules.wcag import CRITERIA

LEVELS = ("A", "AA", "AAA")
NEW_IN_WCAG_22 = frozenset(["2.4.11", "2.4.12", "2.4.13", "2.5.7", "2.5.8", "3.2.6", "3.3.7", "3.3.8", "3.3.9"])
# They are about sets of pages, and EN 301 549 leaves their clauses for documents void.
VOID_FOR_DOCUMENTS = frozenset(["2.4.1", "2.4.5", "3.2.3", "3.2.4"])


class Standard(NamedTuple):
    name: str
    level: str
    lacks: frozenset[str] = frozenset()

    def asks_for(self, criterion: str) -> bool:
        return criterion not in self.lacks and LEVELS.index(level_of([criterion]) or "AAA") <= LEVELS.index(self.level)


STANDARDS = {
    "wcag21aa": Standard("WCAG 2.1 AA", "AA", NEW_IN_WCAG_22),
    "wcag22aa": Standard("WCAG 2.2 AA", "AA"),
    "wcag22aaa": Standard("WCAG 2.2 AAA", "AAA"),
    "en301549": Standard("EN 301 549 V3.2.1", "AA", NEW_IN_WCAG_22),
    "ada": Standard("ADA Title II (WCAG 2.1 AA)", "AA", NEW_IN_WCAG_22),
}
DEFAULT_STANDARD = "wcag22aa"


def level_of(criteria: Iterable[str]) -> str | None:
    """The most basic level among them, which is the first that a failure denies."""
    return min((CRITERIA[number].level for number in criteria if number in CRITERIA), default=None)


def en301549_clauses(criteria: Iterable[str], ui_type: str) -> list[str]:
    """Chapter 9 repeats WCAG's numbers for the web, and chapter 10 for documents."""
    asked = filter(STANDARDS["en301549"].asks_for, criteria)
    if ui_type in ENDINGS:
        return [f"10.{number}" for number in asked if number not in VOID_FOR_DOCUMENTS]
    return [f"9.{number}" for number in asked]
