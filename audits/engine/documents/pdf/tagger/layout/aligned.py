"""Tables with few lines or none, which show by how their text lines up."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from audits.engine.documents.pdf.geometry import Box
from audits.engine.documents.pdf.tagger.layout.clusters import distinct, spans_of
from audits.engine.documents.pdf.tagger.layout.labels import readings
from audits.engine.documents.pdf.tagger.layout.lines import LEADER, Line, rows_of
from audits.engine.documents.pdf.tagger.layout.regions import Region, Slot
from audits.engine.documents.pdf.tagger.layout.wording import CAPTION
from audits.engine.documents.pdf.tagger.pieces import bounds
from audits.engine.documents.table_headers import VALUE

Strip = list[Line]  # lines that stand level and belong together, from the left
NEARBY = 12  # lines: the cells of a row are drawn close together, and two columns of prose are not
WIDEST_GAP = 2.6  # ems between rows
COLUMN_LINES = 6


def strips_of(lines: Sequence[Line]) -> list[Strip]:
    """`lines` are in the order of drawing."""
    ranks = {line: at for at, line in enumerate(lines)}
    starts = Counter(round(it.left / 3) for it in lines if it.is_prose)
    gutters = [3 * it for it, count in starts.items() if count >= COLUMN_LINES]
    strips = []
    for row in rows_of(lines):
        strips.append([row[0]])
        for last, line in pairwise(row):
            is_apart = last.is_prose or line.is_prose or any(last.right < it < line.left + 3 for it in gutters)
            if abs(ranks[line] - ranks[last]) <= NEARBY or (
                not is_apart and (VALUE.fullmatch(line.text) or VALUE.fullmatch(last.text))
            ):
                strips[-1].append(line)
            else:
                strips.append([line])
    return strips


def aligned_tables(lines: Sequence[Line], rules: Sequence[Box]) -> list[Region]:
    strips, taken, tables = strips_of(lines), set[Line](), []
    for at, seed in enumerate(strips):
        if len(seed) < 2 or seed[0] in taken or _is_entry(seed):
            continue
        found = _grown(seed, [it for it in strips[at + 1 :] if it[0] not in taken], rules)
        if sum(len(it) > 1 for it in found) < 2:
            continue
        above = [it for it in strips[:at][::-1] if it[0] not in taken]
        if table := _table(_heads(found, above, rules) + found, rules):
            tables.append(table)
            words = {word for slot in table.slots for word in slot.words}
            taken.update(line for line in lines if line.words[0] in words)
    return tables


def _is_entry(strip: Strip) -> bool:
    return bool(LEADER.search(strip[-1].text) or CAPTION.match(strip[0].text))


def _columns(strips: Sequence[Strip]) -> list[tuple[float, float]]:
    """From the fullest rows. A line of another row widens a column, unless it spans two."""
    ordered = sorted((it for it in strips if len(it) > 1), key=len, reverse=True)
    columns = [(it.left, it.right) for it in ordered[0]]
    for line in (line for strip in ordered[1:] for line in strip):
        if sum(left < line.right and line.left < right for left, right in columns) < 2:
            columns = spans_of([*columns, (line.left, line.right)], 0)
    return columns


def _spanned(line: Line, columns: Sequence[tuple[float, float]]) -> list[int]:
    return [at for at, (left, right) in enumerate(columns) if left < line.right and line.left < right]


def _rules_between(top: float, bottom: float, left: float, right: float, rules: Sequence[Box]) -> list[float]:
    """The heights of the lines that cross most of the width."""
    near = [it for it in rules if top <= it[1] <= bottom and it[0] < right and left < it[2]]
    found = []
    for height in distinct((it[1] for it in near), 2):
        drawn = spans_of(((max(left, it[0]), min(right, it[2])) for it in near if abs(it[1] - height) <= 1), 0)
        if sum(b - a for a, b in drawn) > 0.7 * (right - left):
            found.append(height)
    return found


def _grown(seed: Strip, below: list[Strip], rules: Sequence[Box]) -> list[Strip]:
    found, columns = [seed], _columns([seed])
    bottom, size, sure = max(it.bottom for it in seed), seed[0].size, 1
    for strip in below:
        left, right = columns[0][0], columns[-1][1]
        if strip[-1].right < left or strip[0].left > right:
            continue
        if strip[0].top - bottom > WIDEST_GAP * size * (1.5 if len(strip) > 2 else 1) or _is_entry(strip):
            break
        bridges = [it for it in strip if len(_spanned(it, columns)) > 1]
        is_ruled_off = bool(_rules_between(bottom - 2, strip[0].top + 2, left, right, rules))
        if len(strip) == 1:
            line = strip[0]
            if (bridges and line.right - line.left > 0.6 * (right - left)) or line.size > 1.25 * size:
                break
            if len(found) - sure > (8 if line.left > columns[0][1] else 3):
                break
            goes_on = not bridges and not is_ruled_off and line.top - bottom < 0.5 * size
            sure += goes_on and sure == len(found)
            found.append(strip)
        elif bridges and len(found) > 2 and len(bridges) == len(strip):
            break
        else:
            found.append(strip)
            sure = len(found)
            columns = _columns(found[-30:])
        bottom = max(bottom, *(it.bottom for it in strip))
    return found[:sure]


def _heads(found: list[Strip], above: list[Strip], rules: Sequence[Box]) -> list[Strip]:
    """Lines over the first row that head some of its columns."""
    columns, heads = _columns(found), list[Strip]()
    top, size = min(it.top for it in found[0]), found[0][0].size
    for strip in above:
        if strip[-1].right < columns[0][0] or strip[0].left > columns[-1][1]:
            continue
        is_ruled_off = _rules_between(strip[0].bottom - 2, top + 2, columns[0][0], columns[-1][1], rules)
        if top - strip[0].bottom > 1.2 * size or strip[0].left < columns[0][1] or is_ruled_off or _is_entry(strip):
            break
        heads.insert(0, strip)
        top = strip[0].top
    return heads[-3:]


def _table(strips: list[Strip], rules: Sequence[Box]) -> Region | None:
    columns, box = _columns(strips), bounds(line for it in strips for line in it)
    size = strips[0][0].size
    ruled = _rules_between(box[1] - 1.5 * size, box[3] + 1.5 * size, box[0], box[2], rules)
    if len(columns) < 2 or not _is_table(strips, columns, len(ruled)):
        return None
    edges = [box[0], *((a[1] + b[0]) / 2 for a, b in pairwise(columns)), box[2]]
    slots: list[Slot] = []
    for number, row in enumerate(_rows(strips, columns, ruled)):
        _, top, _, bottom = bounds(row)
        places = {it: _spanned(it, columns) or [bisect(edges, it.left, 1, len(edges) - 1) - 1] for it in row}
        covered = [(it[0], it[-1]) for it in places.values()] + [(it, it) for it in range(len(columns))]
        for start, stop in spans_of(covered, 0):
            first, last = int(start), int(stop)
            words = [word for it in row if first <= places[it][0] <= last for word in it.words]
            slots.append(Slot(number, first, 1, last - first + 1, (edges[first], top, edges[last + 1], bottom), words))
    table = Region("table", *box, slots=slots, certainty=0.7 if len(ruled) > 1 else 0.5)
    inner = [it for it in ruled if box[1] < it < box[3]]
    if inner and len(ruled) > len(inner):
        _head_above(inner, slots)
    return table


def _head_above(rules: list[float], slots: list[Slot]) -> None:
    """In a table with a line at its top and few within, the first of those ends the header."""
    head = [it for it in slots if it.box[3] <= rules[0] + 2]
    rows = slots[-1].row + 1
    if head and head[-1].row < min(4, rows - 1) and len(rules) < max(2, rows - 2):
        for slot in head:
            slot.scope = "Column"


def _is_table(strips: list[Strip], columns: list[tuple[float, float]], rules: int) -> bool:
    full = [it for it in strips if len(it) > 1]
    cells = [line for it in full for line in it]
    by_column: list[list[Line]] = [[] for _ in columns]
    for line in cells:
        if len(spanned := _spanned(line, columns)) == 1:
            by_column[spanned[0]].append(line)
    filled = [it for it in by_column if len(it) > 1 and _is_aligned(it)]
    if len(filled) < 2 or sum(map(len, filled)) < 0.6 * len(cells):
        return False
    if all(2 * sum(it.is_prose for it in column) > len(column) for column in filled) and rules < 3:
        return False  # columns of prose
    if any(all(it.has_label for it in column) for column in filled[1:]) and rules < 2:
        return False  # a list in columns
    if len(columns) > 2:
        return len(full) > 2 or rules > 1 or len(filled) > 3
    if all(len(it.words) == 1 and readings(it.text) for it in by_column[0]):
        return False
    values = [it.text for it in by_column[1] if VALUE.fullmatch(it.text)]
    is_contents = all(map(str.isdigit, values)) and sorted(values, key=int) == values and len(values) == len(full)
    return len(full) > 2 and not is_contents and (rules > 1 or 2 * len(values) > len(full))


def _is_aligned(lines: list[Line]) -> bool:
    for places in ([it.left for it in lines], [it.right for it in lines], [(it.left + it.right) / 2 for it in lines]):
        places.sort()
        if 2 * sum(b - a < 2 for a, b in pairwise(places)) >= len(lines) - 1:
            return True
    return False


def _rows(strips: list[Strip], columns: list[tuple[float, float]], rules: list[float]) -> list[list[Line]]:
    """A strip goes on the row above if it only carries on the text of some of its cells."""
    rows = [list(strips[0])]
    is_fully_ruled = len(rules) > 3 and len(rules) >= 0.6 * sum(len(it) == len(columns) for it in strips)
    for strip in strips[1:]:
        bottom, top = max(it.bottom for it in rows[-1]), min(it.top for it in strip)
        is_ruled_off = any(bottom - 3 < it < top + 3 for it in rules)
        is_close = top - bottom < 0.45 * strip[0].size
        has_start = strip[0].left < columns[0][1] and not strip[0].text[0].islower()
        has_values = any(VALUE.fullmatch(it.text) for it in strip)
        goes_on = top < bottom - 2 or (is_close and not has_start and not has_values and len(strip) < len(columns))
        if not is_ruled_off and (is_fully_ruled or goes_on):
            rows[-1] += strip
        else:
            rows.append(list(strip))
    return rows
