"""What was added, removed, changed and moved between two documents."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from compare.engine.evidence import Citation, Conclusion
from compare.engine.narrative.alignment import Alignment, align
from compare.engine.narrative.furniture import body_of, uncompared
from compare.engine.narrative.records import (
    Change,
    Narrative,
    NarrativeComparison,
    Passage,
    PassageChange,
    PassageCounts,
    RedlineRow,
    Span,
)
from compare.engine.narrative.units import Unit, keying
from compare.engine.narrative.words import signals, word_spans
from studio.phrases import counted

CITED = 10
NOT_ALPHANUMERIC = re.compile(r"\W|^o$")  # a lone o is a bullet
SIGNAL_NOUNS = {"number": "A number", "date": "A date", "negation": "A negation"}


def compare_narratives(source: Narrative, target: Narrative, focus: Sequence[str] = ()) -> NarrativeComparison:
    rows = (row for row in redline(source, target) if row.change not in ("same", "moved-from"))
    changes = [change for change in map(_change, rows) if _in_focus(change, focus)]
    changes.sort(key=lambda change: not change.signals)
    counts = PassageCounts(**Counter(str(change.change) for change in changes))
    warnings = uncompared(source, target)
    is_partial = bool(source.evidence.coverage.gaps or target.evidence.coverage.gaps)
    if is_partial:
        warnings.append("A document was read only in part. What seems added or removed may be in the part not read.")
    seen = target.passages if source.engine == target.engine else body_of(target, source)
    if focus:
        texts = ((it, f"{it.text} {it.citation.heading or ''}".casefold()) for it in seen)
        seen = [it for it, text in texts if any(word.casefold() in text for word in focus)]
    return NarrativeComparison(counts, len(seen), changes, _conclusions(changes, bool(focus), is_partial), warnings)


def redline(source: Narrative, target: Narrative) -> list[RedlineRow]:
    rows = []
    for alignment in align(source, target):
        shifted = False
        for row, old, new in _rows(alignment):
            if old and new and row.change == "same":
                _compare_as_shown(row, old.passage, new.passage, (source.engine, target.engine), shifted)
            shifted |= row.change not in ("same", "changed")
            rows.append(row)
    return rows


def _compare_as_shown(row: RedlineRow, old: Passage, new: Passage, engines: tuple[str, str], shifted: bool) -> None:
    """The same words may have another number, a note's mark elsewhere, or stand in other columns.

    Once a passage has come or gone (`shifted`), other numbers follow from that, and are no further change.
    """
    before, after = (f"{it.label} {it.shown or it.text}".strip() for it in (old, new))
    numbers = [NOT_ALPHANUMERIC.sub("", it.label) for it in (old, new)]
    if "pdf" in engines or engines[0] != engines[1]:
        differs = not shifted and all(numbers) and numbers[0] != numbers[1] and engines.count("pdf") != 1
    else:
        key = keying(*engines)
        differs = old.kind == new.kind == "row" and _filled(before) != _filled(after)
        differs |= not shifted and before != after and key(before) != key(after)
    if differs:
        row.change, row.labels = "changed", ("", "")
        row.spans, row.signals = word_spans(before, after), signals(before, after)


def _filled(row: str) -> list[bool]:
    return [bool(cell.strip()) for cell in row.split("|")]


def _rows(alignment: Alignment) -> Iterator[tuple[RedlineRow, Unit | None, Unit | None]]:
    """Each with its units, if it pairs two."""
    before, after = alignment.before, alignment.after
    went_to, came_from = dict(alignment.displaced), {j: i for i, j in alignment.displaced}
    last_i = last_j = -1
    for i, j in (*alignment.steady, (len(before), len(after))):
        for old in range(last_i + 1, i):
            if old not in went_to:
                yield _lone(before[old], is_new=False), None, None
            elif not _floats(before[old], after[went_to[old]]):
                row = _lone(before[old], is_new=False)
                row.change, row.after = "moved-from", after[went_to[old]].passage.citation
                yield row, None, None
        for new in range(last_j + 1, j):
            if new not in came_from:
                yield _lone(after[new], is_new=True), None, None
                continue
            row = _paired(before[came_from[new]], after[new])
            if not _floats(before[came_from[new]], after[new]):
                row.change = "moved-to"
            yield row, before[came_from[new]], after[new]
        if i < len(before):
            yield _paired(before[i], after[j]), before[i], after[j]
        last_i, last_j = i, j


def _floats(old: Unit, new: Unit) -> bool:
    return not {old.passage.kind, new.passage.kind}.isdisjoint({"note", "chart", "running"})


def _lone(unit: Unit, is_new: bool) -> RedlineRow:
    passage = unit.passage
    span = Span("added" if is_new else "removed", passage.text)
    before, after = (None, passage.citation) if is_new else (passage.citation, None)
    labels = ("", passage.label) if is_new else (passage.label, "")
    return RedlineRow(span.change, before, after, [span], [], passage.kind, labels, passage.opens_paragraph)


def _paired(old: Unit, new: Unit) -> RedlineRow:
    before, after = old.passage, new.passage
    row = RedlineRow("same", before.citation, after.citation, [Span("same", after.text)], [], after.kind)
    row.labels, row.opens_paragraph = (before.label, after.label), after.opens_paragraph
    if old.key != new.key:
        row.change = "changed"
        row.spans, row.signals = word_spans(before.text, after.text), signals(before.text, after.text)
    return row


def _change(row: RedlineRow) -> PassageChange:
    is_edited = any(span.change != "same" for span in row.spans)
    change: Change = row.change if row.change in ("added", "removed") else "changed" if is_edited else "moved"
    return PassageChange(change, row.before, row.after, row.spans, row.signals, row.change == "moved-to")


def _in_focus(change: PassageChange, focus: Sequence[str]) -> bool:
    texts = ["".join(span.text for span in change.spans if span.change != other) for other in ("added", "removed")]
    texts += [citation.heading or "" for citation in (change.before, change.after) if citation]
    return not focus or any(word.casefold() in text.casefold() for word in focus for text in texts)


def _conclusions(changes: Sequence[PassageChange], is_focused: bool, is_partial: bool) -> list[Conclusion]:
    scope = " within the focus" if is_focused else ""
    if not changes:
        text = f"No sentence differs{scope}"
        return [Conclusion("narrative", f"{text} in the part that could be read." if is_partial else f"{text}.")]
    counts = Counter(change.change for change in changes)
    tally = ", ".join(f"{counts[kind]:,} {kind}" for kind in ("changed", "added", "removed", "moved") if counts[kind])
    conclusions = [Conclusion("narrative", f"Sentences{scope}: {tally}.", _citations(changes))]
    for signal, noun in SIGNAL_NOUNS.items():
        if marked := [change for change in changes if signal in change.signals]:
            text = f"{noun} changed in {counted(len(marked), 'sentence')}."
            conclusions.append(Conclusion("narrative", text, _citations(marked)))
    return conclusions


def _citations(changes: Sequence[PassageChange]) -> list[Citation]:
    return [citation for change in changes[:CITED] if (citation := change.after or change.before)]
