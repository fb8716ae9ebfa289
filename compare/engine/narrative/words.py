"""The difference between two forms of a passage, word by word and with numbers whole."""

import re
from itertools import groupby

from rapidfuzz.distance import Indel

from compare.engine.narrative.records import Signal, Span
from compare.engine.narrative.wording import DATE, FIGURE, NEGATION, NUMBER_WORD

TOKEN = re.compile(r"(?:\S\u0336)+|\d{4}-\d\d-\d\d|[$€£¥]?\d+(?:[.,:/]\d+)*%?(?!\w)|\w+(?:['’]\w+)*|\s+|.")
MAX_TOKEN_PAIRS = 400_000_000


def word_spans(before: str, after: str) -> list[Span]:
    old, new = TOKEN.findall(before), TOKEN.findall(after)
    if len(old) * len(new) > MAX_TOKEN_PAIRS:
        return [Span("removed", before), Span("added", after)]
    pieces = [
        ("".join(old[step.src_start : step.src_end]), "".join(new[step.dest_start : step.dest_end]))
        for step in Indel.opcodes(old, new)
    ]
    spans = []
    # A lone space between two edits belongs to them: a replaced phrase reads better whole.
    for is_same, group in groupby(pieces, key=lambda piece: piece[0] == piece[1] and not piece[0].isspace()):
        removed, added = map("".join, zip(*group, strict=True))
        if is_same or removed == added:
            spans.append(Span("same", added))
        else:
            spans += [span for span in (Span("removed", removed), Span("added", added)) if span.text]
    return spans


def signals(before: str, after: str) -> list[Signal]:
    def numbers(text: str) -> list[str]:
        text = DATE.sub(" ", text)
        return FIGURE.findall(text) + NUMBER_WORD.findall(text.lower())

    differs: dict[Signal, bool] = {
        "number": numbers(before) != numbers(after),
        "date": DATE.findall(before) != DATE.findall(after),
        "negation": len(NEGATION.findall(before)) != len(NEGATION.findall(after)),
    }
    return [signal for signal, differing in differs.items() if differing]
