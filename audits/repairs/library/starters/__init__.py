"""Our own variants, in plain HTML. Each is recommended for the rules that its pattern answers."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from audits.engine.markup.vocabulary import words


class Starter(NamedTuple):
    slug: str
    name: str
    summary: str
    answers: frozenset[str]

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
            words(
                "label select-name aria-input-field-name aria-toggle-field-name placeholder-as-label label-title-only "
                "label-without-field form-field-multiple-labels autocomplete-valid input-button-name"
            ),
        ),
        Starter(
            "navigation",
            "Navigation with a skip link",
            "A page frame with landmarks, a list of links that marks the current page, and a skip link.",
            words(
                "skip-link-missing bypass region landmark-one-main landmark-unique landmark-no-duplicate-main "
                "landmark-no-duplicate-banner landmark-no-duplicate-contentinfo landmark-banner-is-top-level "
                "landmark-contentinfo-is-top-level landmark-main-is-top-level page-has-heading-one"
            ),
        ),
        Starter(
            "dialog",
            "Dialog",
            "A native modal dialog with a name. The browser keeps focus inside, and gives it back on Escape.",
            words("aria-dialog-name aria-hidden-focus aria-hidden-body keyboard-trap"),
        ),
        Starter(
            "data-table",
            "Data table",
            "A caption, column and row headers, and a frame that the keyboard can scroll.",
            words(
                "td-headers-attr th-has-data-cells empty-table-header scope-attr-valid table-duplicate-name "
                "scrollable-region-focusable"
            ),
        ),
    )
}


def starter_for(rule_ids: Iterable[str]) -> str:
    """The slug of the one that answers most of these findings, or nothing."""
    votes = Counter(it.slug for rule_id in rule_ids for it in STARTERS.values() if rule_id in it.answers)
    return votes.most_common(1)[0][0] if votes else ""
