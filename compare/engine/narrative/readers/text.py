"""Plain text: blank lines part the paragraphs, and a list's items start their own."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from compare.engine.narrative.blocks import Block, Document, Paragraph, Table, check_passage_count
from compare.engine.narrative.readers.decoding import text_of
from compare.engine.narrative.wording import LIST_LABEL

RULE = re.compile(r"[\s|+:]*[-=_*~][-=_*~\s|+:]{2,}")
NARROWEST_WRAP = 40


def read(path: Path, codec: str) -> Document:
    blocks: list[Block] = []
    for filled, group in groupby(
        enumerate(text_of(path, codec).split("\n"), 1), key=lambda line: bool(line[1].strip())
    ):
        if filled:
            blocks += _blocks(list(group))
            check_passage_count(len(blocks))
    return Document(blocks)


def _blocks(lines: list[tuple[int, str]]) -> Iterator[Block]:
    if len(lines) > 1 and RULE.fullmatch(lines[1][1]) and len(_cells(lines[0][1])) == 1:
        yield Paragraph(lines[0][1], "heading", line=lines[0][0])
        lines = lines[2:]
    lines = [line for line in lines if not RULE.fullmatch(line[1])]
    for width, group in groupby(lines, key=lambda line: len(_cells(line[1]))):
        run = list(group)
        if width > 1 and len(run) > 1:
            yield Table([_cells(text) for _, text in run], line=run[0][0])
        else:
            yield from _paragraphs(run)


def _cells(line: str) -> list[str]:
    if "|" in line:
        return line.strip().strip("|").split("|")
    return line.split("\t") if "\t" in line.strip() and not LIST_LABEL.match(line.strip()) else [line]


def _paragraphs(lines: list[tuple[int, str]]) -> Iterator[Paragraph]:
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or _starts_paragraph(lines[end - 1][1].strip(), lines[end][1].strip(), lines[start][1]):
            yield Paragraph("\n".join(text for _, text in lines[start:end]), line=lines[start][0])
            start = end


def _starts_paragraph(previous: str, line: str, opening: str) -> bool:
    if LIST_LABEL.match(line):
        return not line[0].isalnum() or previous[-1] in ".:;" or bool(LIST_LABEL.match(opening.strip()))
    return line[0].isupper() and len(previous) + len(line.split()[0]) < NARROWEST_WRAP and previous[-1] != ","
