"""Takes out what interrupts the text at a page's edges: running headers and footers, and footnotes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from compare.engine.narrative.blocks import Paragraph
from compare.engine.narrative.readers.pdf.lines import Line, raised

EDGE_LINES = 3
MARGIN = 0.13  # of the page's height
PAGE_NUMBER = re.compile(r"[-–\s]*(?:page\s*)?(?:\d{1,4}|[ivx]{1,5})(?:\s*(?:of|/)\s*\d+)?[-–\s]*", re.IGNORECASE)
PAGE_PHRASE = re.compile(r"\bpage\s*\d+(?:\s*(?:of|/)\s*\d+)?", re.IGNORECASE)
NOTE_START = re.compile(r"(?!\w+[.)]\s)(\d{1,3}|[ivx]{1,4})")


def take_running_lines(pages: Sequence[list[Line]], heights: Sequence[float]) -> list[Paragraph]:
    """A running line stands apart in the margin, and recurs in that place with at most its page number changed."""
    recurring: dict[tuple[str, int, int], list[Line]] = defaultdict(list)
    running: dict[int, tuple[Line, str]] = {}
    for lines, height in zip(pages, heights, strict=True):
        for line in _in_margins(lines, height):
            if PAGE_NUMBER.fullmatch(line.text) and not (line.text.isdecimal() and int(line.text) > line.page):
                running[id(line)] = line, ""
            elif PAGE_PHRASE.search(line.text) and len(pages) == 1:
                running[id(line)] = line, PAGE_PHRASE.sub("", line.text)
            text, place = PAGE_PHRASE.sub("", line.text), round(min(line.top, height - line.top) / 12)
            recurring[text, 0, place].append(line)
            for number in re.finditer(r"\b\d{1,4}\b", text):
                recurring[text[: number.start()] + text[number.end() :], int(number[0]) - line.page, place].append(line)
    for (text, _, _), lines in recurring.items():
        if len({line.page for line in lines}) > 1:
            running |= {id(line): (line, text) for line in lines}
    for lines in pages:
        lines[:] = [line for line in lines if id(line) not in running]
    first_pages = {text.strip(): line.page for line, text in reversed(running.values())}
    return [Paragraph(text, "running", page, place="header or footer") for text, page in sorted(first_pages.items())]


def _in_margins(lines: list[Line], height: float) -> list[Line]:
    found = []
    downward = sorted(lines, key=lambda line: line.top)
    for inward in (downward, downward[::-1]):
        apart = 0
        for count, line in enumerate(inward[:EDGE_LINES], 1):
            if MARGIN * height < line.middle < (1 - MARGIN) * height:
                break
            if count == len(inward) or abs(inward[count].top - line.top) > 1.8 * line.height:
                apart = count
                break
        found += inward[:apart]
    return found


def take_notes(pages: Sequence[list[Line]]) -> list[Paragraph]:
    """A note is set smaller or apart, and starts with a mark that stood raised in the text before it."""
    notes: list[Paragraph] = []
    waiting: dict[str, Line] = {}
    for lines in pages:
        kept: list[Line] = []
        in_note = False
        for previous, line in pairwise([*lines[:1], *lines]):
            is_apart = line is previous or abs(line.top - previous.top) > 2 * line.height
            mark = _mark(line, waiting)
            if mark and (in_note or is_apart or line.height < 0.98 * waiting[mark].height):
                referring = waiting.pop(mark)
                referring.text = referring.text.replace(raised(mark), "", 1)
                notes.append(Paragraph(line.text[len(mark) :], "note", line.page, place=f"note {mark}"))
                in_note = True
            elif in_note := in_note and not is_apart and line.height < 1.05 * previous.height:
                notes[-1].text += "\n" + line.text
            else:
                kept.append(line)
                waiting |= dict.fromkeys(line.raised, line)
        lines[:] = kept
    return notes


def _mark(line: Line, waiting: dict[str, Line]) -> str | None:
    start = NOTE_START.match(line.text)
    if not start or (not start[1].isdigit() and line.text[len(start[1]) :][:1].islower()):
        return None
    # A note that begins with a figure runs into its mark. Only endnotes, in Roman numerals, stand on a later page.
    for mark in (start[1][:length] for length in range(len(start[1]), 0, -1)):
        if mark in waiting and line.height < 1.02 * waiting[mark].height:
            return mark if waiting[mark].page == line.page or not mark.isdigit() else None
    return None
