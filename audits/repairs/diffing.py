"""Two texts as blocks of lines, with the changed words marked. All of it is plain text, which the template escapes."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from audits.engine.edits.model import Hunk
from audits.engine.source import LINE_END

CONTEXT_LINES = 2
WORD = re.compile(r"\w+|[^\S\n]+|[\s\S]")
MAX_COMPARED_WORDS = 2000  # beyond this, matching words is slow, and all between the first and last change is marked
KEPT_AROUND_CHANGE = 160  # characters, so that one edit to a minified file does not show the whole of it


class Piece(NamedTuple):
    text: str
    changed: bool = False


class Line(NamedTuple):
    number: int
    pieces: list[Piece]


class Block(NamedTuple):
    changed: bool
    before: list[Line]
    after: list[Line]


Passage = list[Block]


def compare(before: Sequence[str], after: Sequence[str], first_line: int = 1) -> list[Passage]:
    return [
        [
            _block(
                tag != "equal", before[start:end], after[new_start:new_end], first_line + start, first_line + new_start
            )
            for tag, start, end, new_start, new_end in group
        ]
        for group in SequenceMatcher(None, before, after).get_grouped_opcodes(CONTEXT_LINES)
    ]


def compare_hunk(hunk: Hunk, source: Sequence[str]) -> list[Passage]:
    """With the lines around it, from the file as it was audited."""
    before, after, start = LINE_END.split(hunk.before), LINE_END.split(hunk.after), hunk.line - 1
    above, below = source[max(0, start - CONTEXT_LINES) : start], source[start + len(before) :][:CONTEXT_LINES]
    old, new = [*above, *before, *below], [*above, *after, *below]
    indent = min((len(line) - len(line.lstrip()) for line in old + new if line.strip()), default=0)
    return compare([it[indent:] for it in old], [it[indent:] for it in new], hunk.line - len(above))


def marked(before: str, after: str) -> tuple[list[Piece], list[Piece]]:
    old, new = WORD.findall(before), WORD.findall(after)
    left: list[Piece] = []
    right: list[Piece] = []
    for changed, old_words, new_words in _runs(old, new):
        left.append(Piece("".join(old_words), changed))
        right.append(Piece("".join(new_words), changed))
    return _tidied(left), _tidied(right)


def _tidied(pieces: list[Piece]) -> list[Piece]:
    """A new attribute matches the quote of the one before it just as well. Its mark should end on its own."""
    pieces = [piece for piece in pieces if piece.text]
    for at in range(1, len(pieces) - 1):
        before, marked_piece, after = pieces[at - 1 : at + 2]
        if marked_piece.changed and marked_piece.text.startswith('" ') and after.text.startswith('"'):
            texts = before.text + '"', marked_piece.text[1:] + '"', after.text[1:]
            pieces[at - 1 : at + 2] = map(Piece, texts, (before.changed, True, after.changed))
    return pieces


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[bool, list[str], list[str]]]:
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    old_middle, new_middle = old[head : len(old) - tail], new[head : len(new) - tail]
    yield False, old[:head], new[:head]
    if max(len(old_middle), len(new_middle)) > MAX_COMPARED_WORDS:
        yield True, old_middle, new_middle
    else:
        matcher = SequenceMatcher(None, old_middle, new_middle, autojunk=False)
        for tag, start, end, new_start, new_end in matcher.get_opcodes():
            yield tag != "equal", old_middle[start:end], new_middle[new_start:new_end]
    yield False, old[len(old) - tail :], new[len(new) - tail :]


def _block(changed: bool, before: Sequence[str], after: Sequence[str], line: int, new_line: int) -> Block:
    left, right = marked("\n".join(before), "\n".join(after))
    return Block(changed, _lines(left, line) if before else [], _lines(right, new_line) if after else [])


def _lines(pieces: list[Piece], first: int) -> list[Line]:
    lines = [Line(first, [])]
    for text, changed in pieces:
        for index, part in enumerate(text.split("\n")):
            if index:
                lines.append(Line(first + len(lines), []))
            if part:
                lines[-1].pieces.append(Piece(part if changed else _clipped(part), changed))
    return lines


def _clipped(text: str) -> str:
    if len(text) <= 3 * KEPT_AROUND_CHANGE:
        return text
    return f"{text[:KEPT_AROUND_CHANGE]} … {text[-KEPT_AROUND_CHANGE:]}"
