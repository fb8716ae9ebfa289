"""Joins lines into paragraphs, across pages too. Where this errs, alignment cuts them again at the lines' ends."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from compare.engine.narrative.blocks import Block, Paragraph, Table
from compare.engine.narrative.readers.pdf.lines import Line
from compare.engine.narrative.wording import LIST_LABEL

HYPHEN = "\ufffe"
CLOSED = re.compile(r"""[.!?:;]["'”’)\]]*$""")
NEIGHBOURS = 6


def blocks_of(items: Sequence[Line | Table]) -> Iterator[Block]:
    lines = [item for item in items if isinstance(item, Line)]
    heights: Counter[int] = Counter()
    for line in lines:
        heights[round(line.height)] += len(line.text)
    body_height = max(heights, key=heights.__getitem__, default=0)
    words = set(re.findall(r"\w+(?:-\w+)*", re.sub(rf"\w*{HYPHEN} \w*", "", " ".join(it.text for it in lines)).lower()))

    run: list[Line] = []
    for position, item in enumerate(items):
        near = items[max(0, position - NEIGHBOURS) : position + NEIGHBOURS]
        if run and (isinstance(item, Table) or _starts_paragraph(run, item, near)):
            yield _paragraph(run, body_height, words)
            run = []
        if isinstance(item, Table):
            yield item
        else:
            run.append(item)
    if run:
        yield _paragraph(run, body_height, words)


def _starts_paragraph(run: list[Line], line: Line, near: Sequence[Line | Table]) -> bool:
    previous = run[-1]
    if previous.text.endswith(HYPHEN):
        return False
    if abs(line.height - previous.height) > 0.05 * line.height:
        return True
    closed = bool(CLOSED.search(previous.text))
    is_item = bool(LIST_LABEL.match(line.text))
    if is_item and (line.left < previous.left - 2 or (closed and LIST_LABEL.match(run[0].text))):
        return True
    if line.text[0].islower() and not closed and not is_item:
        return False
    column = [it for it in near if isinstance(it, Line) and abs(it.left - previous.left) < 4 * line.height]
    room = max(it.right for it in (previous, *column)) - previous.right
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    if room > 1.3 * next_word + line.height:
        return True
    pitch = line.top - previous.top if line.page == previous.page else 0
    usual = run[-1].top - run[-2].top if len(run) > 1 and run[-1].top > run[-2].top else 1.2 * line.height
    return pitch > 1.3 * usual and (closed or len(run) > 1 or pitch > 2 * usual)


def _paragraph(lines: list[Line], body_height: float, words: set[str]) -> Paragraph:
    paragraph = Paragraph(lines[0].text, page=lines[0].page)
    for line in lines[1:]:
        if paragraph.text.endswith(HYPHEN):
            paragraph.text = paragraph.text[:-1] + _hyphen(paragraph.text[-40:-1], line.text, words)
        else:
            paragraph.text += "\n"
        paragraph.page_starts += [len(paragraph.text)] * (line.page - lines[0].page - len(paragraph.page_starts))
        paragraph.text += line.text
    if lines[0].height > 1.12 * body_height and len(lines) <= 3 and not paragraph.text.endswith("."):
        paragraph.kind = "heading"
    return paragraph


def _hyphen(before: str, after: str, words: set[str]) -> str:
    """A hyphen at a line's end belongs to the word if the document spells it so, or uses its halves as words."""
    head, tail = re.split(r"[^\w-]", before.lower())[-1], re.split(r"[^\w-]", after.lower())[0]
    if head + tail in words:
        return ""
    compound = f"{head}-{tail}" in words or "-" in head + tail or head in words or not tail.isalpha()
    return "-" if compound or not after[0].islower() else ""
