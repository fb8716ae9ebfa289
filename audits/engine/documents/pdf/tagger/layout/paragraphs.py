"""Lines into paragraphs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from audits.engine.documents.pdf.tagger.layout.aligned import strips_of
from audits.engine.documents.pdf.tagger.layout.lines import LEADER, Line, merged
from audits.engine.documents.pdf.tagger.layout.regions import Region, shared_width
from audits.engine.documents.pdf.tagger.layout.wording import CAPTION, DASHES, SENTENCE_END

Leadings = dict[int, float]  # for each size of type, the usual distance between lines, in ems
USUAL_LEADING, WIDEST_LEADING = 1.35, 2.6


def leadings_of(pages: Iterable[Sequence[Line]]) -> Leadings:
    """Measured where a sentence runs on to the next line."""
    seen: dict[int, Counter[float]] = defaultdict(Counter)
    for lines in pages:
        for line, after in pairwise(lines):
            step = (after.bottom - line.bottom) / line.size
            if (
                line.is_prose
                and after.text[0].isalpha()
                and not after.text[0].isupper()
                and 0.8 < step < WIDEST_LEADING
                and _is_same_size(line, after)
            ):
                seen[round(line.size)][round(step, 1)] += 1
    return {size: steps.most_common(1)[0][0] for size, steps in seen.items()}


def paragraphs_of(lines: Sequence[Line], leadings: Leadings, right: float | None = None) -> list[Region]:
    """`right` is the edge of the cell that they are in."""
    lines = sorted(_rejoined(lines) if len(lines) > 1 else lines, key=lambda it: it.top)
    stacks: list[list[Line]] = []
    open_stacks: list[list[Line]] = []
    for line in lines:
        open_stacks = [it for it in open_stacks if line.top - it[-1].bottom < WIDEST_LEADING * it[-1].size]
        above = [it for it in open_stacks if shared_width(it[-1], line) > 0 and it[-1].top < line.top - 0.4 * line.size]
        stack = max(above, key=lambda it: it[-1].bottom, default=None)
        if stack and _is_stacked(stack[-1], line, leadings):
            stack.append(line)
        else:
            stack = [line]
            stacks.append(stack)
            open_stacks = [it for it in open_stacks if it not in above] + [stack]
    prose = [it for it in lines if it.is_prose]
    return [
        Region.of("paragraph", it, []) for stack in stacks for it in _divided(stack, right or _margin(stack, prose))
    ]


def _rejoined(lines: Sequence[Line]) -> list[Line]:
    """Outside a table, what is drawn in one go along a line is one line, whatever tabs are in it."""
    found: list[Line] = []
    for strip in strips_of(lines):
        groups = [[strip[0]]]
        for last, line in pairwise(strip):
            is_next = 0 < line.first - last.words[-1].number <= 3 or abs(last.first - line.words[0].number) == 1
            are_columns = last.is_prose and line.is_prose and line.left - last.right > 0.9 * line.size
            if (
                is_next
                and not are_columns
                and not CAPTION.match(line.text)
                and not (line.has_label and len(last.words) > 1)
            ):
                groups[-1].append(line)
            else:
                groups.append([line])
        found += [it[0] if len(it) == 1 else merged(it) for it in groups]
    return found


def _is_same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= (0.25 if one.words[0].is_hidden else 0.06) * one.size


def _is_stacked(last: Line, line: Line, leadings: Leadings) -> bool:
    step = (line.bottom - last.bottom) / last.size
    usual = leadings.get(round(last.size), USUAL_LEADING)
    runs_on = line.text[0].islower() and last.is_prose and not SENTENCE_END.search(last.text)
    return _is_same_size(last, line) and step < (max(usual, 1.8) if runs_on else max(usual, 1.15)) + 0.2


def _margin(stack: list[Line], prose: list[Line]) -> float:
    """How far its lines may run. A few short ones do not show that, but their neighbours do."""
    own = max(it.right for it in stack)
    if sum(own - it.right < 3 * it.size and it.is_prose for it in stack) > 1:
        return own
    near = [
        it.right
        for it in prose
        if abs(it.left - stack[0].left) < 3 * it.size and abs(it.top - stack[0].top) < 12 * it.size
    ]
    return max([own, *near])


def _divided(stack: list[Line], margin: float) -> list[list[Line]]:
    found = [[stack[0]]]
    for at, line in enumerate(stack[1:], 1):
        if _starts_paragraph(found[-1], line, stack[at + 1 : at + 2], margin):
            found.append([line])
        else:
            found[-1].append(line)
    return found


def _starts_paragraph(lines: list[Line], line: Line, after: list[Line], margin: float) -> bool:
    first, last, size = lines[0], lines[-1], line.size
    is_centred = abs(last.left + last.right - line.left - line.right) < size and abs(last.left - line.left) > 0.5 * size
    had_room = margin - last.right > line.words[0].right - line.words[0].left + 1.5 * size and not is_centred
    has_ended = bool(SENTENCE_END.search(last.text))
    if LEADER.search(last.text) or (CAPTION.match(line.text) and (has_ended or had_room)):
        return True
    if line.has_label:
        is_sibling = first.has_label and abs(first.left - line.left) < size
        is_bullet = line.labels[0].is_bullet and line.labels[0].form not in DASHES
        if is_bullet or line.is_tabbed or is_sibling or had_room or has_ended:
            return True
    if _differs(last, line) and (had_room or has_ended or not line.text[0].islower()):
        return True
    if line.text[0].islower() and not has_ended and not first.has_label:
        return False
    if had_room and not line.text[0].islower():
        return True
    if is_centred:
        return False
    if len(lines) > 1:
        return abs(line.left - last.left) > 0.7 * size and (has_ended or first.has_label or line.left < last.left)
    if first.has_label:
        return line.left < first.left - 0.7 * size and has_ended
    return has_ended and line.left > last.left + 0.7 * size and bool(after) and after[0].left < line.left - 0.7 * size


def _differs(last: Line, line: Line) -> bool:
    """Whether one ends in another type than the other starts in, and one of them is all in its type."""
    end, start = last.words[-1].look, line.words[0].look
    if (end.bold, end.italic, end.colour) == (start.bold, start.italic, start.colour):
        return False
    is_heading = all(it.look == end for it in last.words[1:]) and (
        end.bold or end.italic or end.colour != line.look.colour
    )
    return (is_heading and line.look != end) or (
        start.bold and not last.look.bold and all(it.look.bold for it in line.words)
    )
