"""What the text and the Markdown report both say about a target."""

from collections.abc import Iterator, Sequence
from itertools import islice

from compare.engine.evidence import Citation, Envelope
from compare.engine.report import Comparison
from compare.engine.tables.records import RowChange, TableDiff

LEVELS = {"row": "row by row", "aggregate": "overall", "narrative": "wording"}


def described(file: Envelope) -> str:
    how = f"{file.status}, read as {file.engine}" if file.status != "failed" else "failed"
    return f"{file.name} ({file.id}; {how})"


def places(citations: Sequence[Citation]) -> str:
    return "; ".join(f"{it.file_id} {it.place}" for it in citations[:6])


def key_of(diff: TableDiff, row: RowChange) -> str:
    return ", ".join(value for column, value in zip(diff.compared, row.values, strict=True) if column.is_key)


def cell_changes(diff: TableDiff, limit: int) -> tuple[list[tuple[str, str, str, str, str]], int]:
    """The first rows' changes as (change, key, column, before, after), and the number of rows that are left out."""
    lines: list[tuple[str, str, str, str, str]] = []
    for row in diff.changes[:limit]:
        lines += [(row.change, key_of(diff, row), it.column, it.before, it.after) for it in row.cells]
        if not row.cells:
            whole = ", ".join(
                value for column, value in zip(diff.compared, row.values, strict=True) if not column.is_key
            )
            lines.append((row.change, key_of(diff, row), "", *(("", whole) if row.change == "added" else (whole, ""))))
    return lines, (diff.rows.differing if diff.rows else 0) - min(limit, len(diff.changes))


def passage_changes(comparison: Comparison, limit: int) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
    """As (change, places, spans)."""
    for change in islice(comparison.passage_changes, limit):
        what = f"{change.change} ({', '.join(change.signals)})" if change.signals else change.change
        where = places([it for it in (change.before, change.after) if it])
        yield what, where, [(span.change, span.text) for span in change.spans]
