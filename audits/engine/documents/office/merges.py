"""Tells the merged cells that break a table from those that do not, and offers to split them."""

from collections.abc import Sequence
from typing import NamedTuple

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.table_headers import VALUE, Row, shown_rows
from audits.engine.documents.wording import shorten
from audits.engine.findings import Choice

REPEAT, SPLIT, LAYOUT = "repeat", "split", "layout"
CHOICES = {
    REPEAT: "Split them, and repeat the text in each cell",
    SPLIT: "Split them, and keep the text in the first cell",
    LAYOUT: "Keep them: the table only lays text out",
}


class Merge(NamedTuple):
    """A merged cell among a table's data. It has no one column header, or no one row."""

    text: str
    height: int
    starts_row: bool

    @property
    def needs_no_repeat(self) -> bool:
        """Such as Total before the sums."""
        return not self.text or (self.starts_row and self.height == 1)

    @property
    def is_row_label(self) -> bool:
        """A figure that is repeated would seem to count twice."""
        return self.height > 1 and not VALUE.fullmatch(self.text)


def merge_fix(
    merges: Sequence[Merge], rows: Sequence[Row], target: str, is_data: bool, may_repeat: bool
) -> DocumentFix:
    """Asks, unless the table `is_data` for certain and its merged cells can be read in only one way."""
    fix = DocumentFix(grade="review", reason="", action="merges", target=target, before="Merged cells")
    doubtful = [it for it in merges if not it.needs_no_repeat]
    if is_data and not doubtful:
        fix.value, fix.reason = (
            SPLIT,
            "Splits the merged cells among the table's data. Text stays in the first of each.",
        )
    elif is_data and may_repeat and all(it.is_row_label for it in doubtful):
        fix.value = REPEAT
        fix.reason = f"Splits the merged cells, and repeats a label such as “{shorten(doubtful[0].text)}” in each row."
    else:
        example = next((f", such as “{shorten(it.text, 40)}”" for it in (*doubtful, *merges) if it.text), "")
        fix.grade, fix.question = "input", f"What should happen to this table's merged cells{example}?"
        fix.reason, fix.answered = "Splits the merged cells, so that each has its own headers.", "Merged cells: {}."
        fix.choices = [Choice(value=value, label=label) for value, label in CHOICES.items()]
        fix.table = shown_rows(rows)
    return fix
