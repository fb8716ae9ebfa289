"""Applies edits. Every byte outside them stays as it was: encoding, BOM, line ends."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from audits.engine.edits.model import ANSWER, Edit, Fix, Hunk
from audits.engine.markup.dialects import dialect_named
from audits.engine.source import SourceText, decode

JOINERS = "\u200c\u200d"  # not printable, but Persian, Indic scripts and emoji need them


class PatchError(Exception):
    """The edits cannot be applied, and the file is untouched. The message says why."""


def patched(data: bytes, edits: Iterable[Edit]) -> bytes:
    source = decode(data)
    text, encoding = source.text, source.encoding
    whole = text.encode(encoding, errors="replace")
    if not data.endswith(whole):
        raise PatchError("The file has bytes that its encoding does not allow, so it cannot be edited safely.")

    ordered = in_order(edits)
    if any(overlap(first, second) for first, second in pairwise(ordered)):
        raise PatchError("Two edits overlap.")
    parts, position = [data[: len(data) - len(whole)]], 0
    for edit in ordered:
        if edit.end > len(text) or text[edit.start : edit.end] != edit.old:
            raise PatchError("The file has changed since it was audited.")
        parts += [text[position : edit.start].encode(encoding), edit.new.encode(encoding, errors="xmlcharrefreplace")]
        position = edit.end
    return b"".join([*parts, text[position:].encode(encoding)])


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Fixes for one cause may ask for the very same edit; it is made once."""
    return sorted(dict.fromkeys(edits), key=lambda edit: (edit.path, edit.start, edit.end))


def overlap(first: Edit, second: Edit) -> bool:
    return first.path == second.path and first != second and first.start < second.end and second.start < first.end


def by_file(edits: Iterable[Edit]) -> dict[str, list[Edit]]:
    grouped = defaultdict(list)
    for edit in in_order(edits):
        grouped[edit.path].append(edit)
    return dict(grouped)


def moved(offset: int, edits: Sequence[Edit]) -> int:
    """Where a place in a file is after its edits."""
    return offset + sum(len(edit.new) - len(edit.old) for edit in edits if edit.end <= offset)


def answered(fix: Fix, words: str) -> Fix:
    """A person's words go in as text, whatever they hold."""
    text = dialect_named(fix.dialect).spelling.text(printable(words))
    return replace(fix, value=words, edits=[replace(it, new=it.new.replace(ANSWER, text)) for it in fix.edits])


def printable(words: str) -> str:
    return "".join(it for it in words if it.isprintable() or it in (ANSWER, *JOINERS))


def hunks_of(edits: Sequence[Edit], source: SourceText) -> list[Hunk]:
    """One file's edits as a person reads them. Edits on the same or neighbouring lines share a hunk."""
    groups: list[list[Edit]] = []
    for edit in edits:
        if groups and source.position(edit.start)[0] - source.position(groups[-1][-1].end)[0] <= 2:
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return [_hunk(group, source) for group in groups]


def _hunk(edits: list[Edit], source: SourceText) -> Hunk:
    first, last = source.position(edits[0].start)[0], source.position(edits[-1].end)[0]
    start, end = source.offset(first, 1), source.offset(last, len(source.lines[last - 1]) + 1)
    after = source.text[start:end]
    for edit in reversed(edits):
        after = after[: edit.start - start] + edit.new.replace(ANSWER, "…") + after[edit.end - start :]
    return Hunk(path=source.path, line=first, before=source.text[start:end], after=after)
