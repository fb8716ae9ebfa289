"""Our own variants, in plain HTML. Each is recommended for the rules that name it as their `starter`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from audits.engine.rules.catalog import RULES


class Starter(NamedTuple):
    slug: str
    name: str
    summary: str

    @property
    def answers(self) -> set[str]:
        return {rule.id for rule in RULES.values() if rule.starter == self.slug}

    @property
    def path(self) -> str:
        return f"{self.slug}.html"

    def read(self) -> bytes:
        return Path(__file__).with_name(self.path).read_bytes()


STARTERS = {
    starter.slug: starter
    for starter in (
        Starter(
            "labelled-form",
            "Labelled form",
            "Visible labels, hints and errors tied to their fields, a grouped choice, and a real submit button.",
        ),
        Starter(
            "navigation",
            "Navigation with a skip link",
            "A page frame with landmarks, a list of links that marks the current page, and a skip link.",
        ),
        Starter(
            "dialog",
            "Dialog",
            "A native modal dialog with a name. The browser keeps focus inside, and gives it back on Escape.",
        ),
        Starter(
            "data-table",
            "Data table",
            "A caption, column and row headers, and a frame that the keyboard can scroll.",
        ),
    )
}


def starter_for(rule_ids: Iterable[str]) -> str:
    """The slug of the one that answers most of these findings, or nothing."""
    votes = Counter(RULES[it].starter for it in rule_ids if it in RULES and RULES[it].starter)
    return votes.most_common(1)[0][0] if votes else ""
