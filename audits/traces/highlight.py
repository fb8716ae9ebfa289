"""Source, cut into coloured pieces. They are plain text, which the template escapes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.token import Comment, Keyword, Name, Number, Punctuation, String, _TokenType

from audits.engine.markup.dialects import dialect_named

CONTEXT_LINES = 8
# Lexing starts this far above, to know whether the shown lines are inside a comment or a script.
LEAD_IN_LINES = 200
MAX_LINE_LENGTH = 400
STYLES = [
    (Comment.Preproc, "code"),
    (Comment, "comment"),
    (Name.Tag, "tag"),
    (Name.Attribute, "attribute"),
    (Name.Variable, "code"),
    (Keyword, "code"),
    (String, "string"),
    (Number, "string"),
]


class Piece(NamedTuple):
    text: str
    style: str


class SourceLine(NamedTuple):
    number: int
    before: list[Piece]
    marked: list[Piece]  # the element's start tag, on the finding's line
    after: list[Piece]
    is_finding: bool


def highlight(lines: Sequence[str], ui_type: str, line: int, column: int, length: int) -> list[SourceLine]:
    if not 1 <= line <= len(lines):
        return []
    first_shown = max(1, line - CONTEXT_LINES)
    first = max(1, first_shown - LEAD_IN_LINES)
    window = [_clipped(text, 0)[0] for text in lines[first - 1 : line + CONTEXT_LINES]]
    window[line - first], start = _clipped(lines[line - 1], column - 1)
    shown = []
    for number, pieces in enumerate(_lines_of_pieces(window, dialect_named(ui_type).lexer()), start=first):
        if number == line:
            before, rest = _split(pieces, start)
            shown.append(SourceLine(number, before, *_split(rest, length), is_finding=True))
        elif number >= first_shown:
            shown.append(SourceLine(number, pieces, [], [], is_finding=False))
    return shown


def highlight_all(lines: Sequence[str], ui_type: str) -> list[list[Piece]]:
    return (
        list(_lines_of_pieces([_clipped(text, 0)[0] for text in lines], dialect_named(ui_type).lexer()))
        if lines
        else []
    )


def _clipped(text: str, keep: int) -> tuple[str, int]:
    """A minified line cut down to the part around an offset, and where that offset now is."""
    if len(text) <= MAX_LINE_LENGTH:
        return text, keep
    start = max(0, keep - MAX_LINE_LENGTH // 4)
    end = start + MAX_LINE_LENGTH
    lead = "…" if start else ""
    return lead + text[start:end] + ("…" if end < len(text) else ""), keep - start + len(lead)


def _lines_of_pieces(lines: list[str], lexer: Lexer) -> Iterator[list[Piece]]:
    text = "\n".join(lines) + "\n"
    tokens = [(token, value) for _, token, value in lexer.get_tokens_unprocessed(text)]
    if "".join(value for _, value in tokens) != text:
        # Some lexers drop characters. The source matters more than its colours.
        tokens = [(Punctuation, text)]
    current: list[Piece] = []
    for token, value in tokens:
        for index, part in enumerate(value.split("\n")):
            if index:
                yield current
                current = []
            if part:
                current.append(Piece(part, _style(token)))


def _style(token: _TokenType) -> str:
    return next((style for family, style in STYLES if token in family), "")


def _split(pieces: list[Piece], offset: int) -> tuple[list[Piece], list[Piece]]:
    left, right = [], []
    for text, style in pieces:
        cut = max(0, offset)
        if text[:cut]:
            left.append(Piece(text[:cut], style))
        if text[cut:]:
            right.append(Piece(text[cut:], style))
        offset -= len(text)
    return left, right
