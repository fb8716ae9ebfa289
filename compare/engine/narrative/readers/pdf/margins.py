"""Takes out what interrupts the text at a page's edges: running headers and footers, and footnotes."""

import re
from collections import defaultdict
from collections.abc import Sequence

from compare.engine.narrative.blocks import Paragraph
from compare.engine.narrative.readers.pdf.lines import Line, raised

EDGE_LINES = 3
MARGIN = 0.13  # of the page's height
PAGE_NUMBER = re.compile(r"[-–\s]*(?:page\s*)?(?:\d{1,4}|[ivx]{1,5})(?:\s*(?:of|/)\s*\d+)?[-–\s]*", re.IGNORECASE)
PAGE_PHRASE = re.compile(r"\bpage\s*\d+(?:\s*(?:of|/)\s*\d+)?", re.IGNORECASE)
NOTE_START = re.compile(r"(\d{1,3}|[ivx]{1,4})\s*")


def take_running_lines(pages: Sequence[list[Line]], heights: Sequence[float]) -> list[Paragraph]:
    """A running line stands apart in the margin, and recurs in that place with at most its page number changed."""
    recurring: dict[tuple[str, int, int], list[Line]] = defaultdict(list)
    running: dict[int, tuple[Line, str]] = {}
    for lines, height in zip(pages, heights, strict=True):
        for line in _in_margins(lines, height):
            if PAGE_NUMBER.fullmatch(line.text):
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
            if count == len(inward) or abs(inward[count].top - line.top) > 1.7 * line.height:
                apart = count
                break
        found += inward[:apart]
    return found


def take_notes(pages: Sequence[list[Line]]) -> list[Paragraph]:
    """A note ends its page, and starts with a mark that stood raised in the text before it."""
    notes: list[Paragraph] = []
    waiting: dict[str, Line] = {}
    for lines in pages:
        for position, line in enumerate(lines):
            mark = _mark(line, waiting)
            if mark and all(later.height <= line.height * 1.05 for later in lines[position:]):
                for part in lines[position:]:
                    if mark := _mark(part, waiting):
                        referring = waiting.pop(mark)
                        referring.text = referring.text.replace(raised(mark), "", 1)
                        notes.append(Paragraph(part.text[len(mark) :], "note", part.page, place=f"note {mark}"))
                    else:
                        notes[-1].text += "\n" + part.text
                del lines[position:]
                break
            waiting |= dict.fromkeys(line.raised, line)
    return notes


def _mark(line: Line, waiting: dict[str, Line]) -> str | None:
    start = NOTE_START.match(line.text)
    if not start or line.text[start.end() : start.end() + 1].islower():
        return None
    # A note that begins with a figure runs into its mark.
    for mark in (start[1][:length] for length in range(len(start[1]), 0, -1)):
        referring = waiting.get(mark)
        if referring and line.height < referring.height * (0.98 if mark.isdigit() else 1.02):
            return mark if referring.page == line.page or not mark.isdigit() else None
    return None
