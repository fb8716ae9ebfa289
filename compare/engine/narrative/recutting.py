"""Two formats cut the same text in different places. What did not match is cut again where the other side cuts it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from msgspec.structs import replace

from compare.engine.narrative.records import Passage
from compare.engine.narrative.units import NUMBER, Keying, Unit
from compare.engine.narrative.wording import POSSIBLE_LABEL


@dataclass
class _Line:
    text: str
    key: str
    passage: Passage
    is_first: bool


def recut(units: Sequence[Unit], open_positions: set[int], wanted: Sequence[Unit], key: Keying) -> list[Unit]:
    """Finds the `wanted` among the lines of the units at `open_positions`."""
    keys = sorted({unit.key for unit in wanted})
    numbered = {unit.key for unit in wanted if unit.passage.numbered}
    result: list[Unit] = []
    for is_open, group in groupby(enumerate(units), key=lambda item: item[0] in open_positions):
        run = [unit for _, unit in group]
        result += _recut_run(list(_lines(run, key)), keys, numbered, key) if is_open and keys else run
    return result


def _recut_run(lines: list[_Line], keys: list[str], numbered: set[str], key: Keying) -> Iterator[Unit]:
    rest: list[_Line] = []
    start = 0
    while start < len(lines):
        line = lines[start]
        end, found = _longest(line.key, lines, start, keys)
        if not found and numbered and (label := POSSIBLE_LABEL.match(line.text)):
            end, found = _longest(key(line.text[label.end() :]), lines, start, keys)
            found = found if found in numbered else ""
        if rest and (found or line.is_first):
            yield _joined(rest)
            rest = []
        if found:
            yield Unit(_joined(lines[start:end]).passage, found)
            start = end
        else:
            rest.append(line)
            start += 1
    if rest:
        yield _joined(rest)


def _longest(opening: str, lines: list[_Line], start: int, keys: list[str]) -> tuple[int, str]:
    """The end of the longest stretch of lines that makes one of the sorted keys, and that key."""
    best, text = (start, ""), opening
    for end in range(start + 1, len(lines) + 1):
        position = bisect_left(keys, text)
        if position == len(keys) or not keys[position].startswith(text):
            break
        if keys[position] == text:
            best = end, text
        text += lines[end].key if end < len(lines) else ""
    return best


def _lines(units: Sequence[Unit], key: Keying) -> Iterator[_Line]:
    for unit in units:
        passage = unit.passage
        if not passage.line_breaks:
            yield _Line(passage.text, unit.key, passage, True)
            continue
        for start, end in pairwise((0, *passage.line_breaks, len(passage.text))):
            yield _Line(passage.text[start:end], key(passage.text[start:end]), passage, start == 0)


def _joined(lines: Sequence[_Line]) -> Unit:
    text, breaks = lines[0].text, []
    for line in lines[1:]:
        text += " " if line.is_first else ""
        breaks.append(len(text))
        text += line.text
    first = lines[0]
    opens = first.passage.opens_paragraph or not first.is_first
    text, label = text.removesuffix(" | ").rstrip(), first.passage.label if first.is_first else ""
    whole = [line.passage for line in lines if line.is_first]
    shown = ""
    if first.is_first and (any(it.shown for it in whole) or any(it.label for it in whole[1:])):
        shown = " ".join(f"{it.label} {it.shown or it.text}".strip() for it in whole).removeprefix(label).strip()
    passage = replace(
        first.passage, text=text, line_breaks=tuple(breaks), opens_paragraph=opens, label=label, shown=shown
    )
    return Unit(passage, "".join(line.key for line in lines))


def merged(units: Sequence[Unit]) -> Unit:
    return _joined([_Line(unit.passage.text, unit.key, unit.passage, True) for unit in units])


def is_split_row(rows: Sequence[Unit], printed: Sequence[Unit]) -> bool:
    """A row that runs over a page's end gives the upper part of each cell, and then the lower part of each."""
    if len({unit.passage.citation.page for unit in printed}) < 2 or len(rows) > 1 or rows[0].passage.kind != "row":
        return False
    texts = [" ".join(unit.passage.text for unit in side) for side in (rows, printed)]
    same_numbers = Counter(NUMBER.findall(texts[0])) == Counter(NUMBER.findall(texts[1]))
    return same_numbers and Counter(rows[0].key) == Counter("".join(unit.key for unit in printed))
