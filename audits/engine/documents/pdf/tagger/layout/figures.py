"""Tells pictures and drawings from decoration."""

from collections.abc import Sequence

from audits.engine.documents.pdf.geometry import Box, area
from audits.engine.documents.pdf.tagger.layout.clusters import touching
from audits.engine.documents.pdf.tagger.layout.lines import Line
from audits.engine.documents.pdf.tagger.layout.regions import Region
from audits.engine.documents.pdf.tagger.layout.wording import CAPTION
from audits.engine.documents.pdf.tagger.pieces import Piece, Sheet, bounds, holds

SMALLEST_IMAGE, SMALLEST_DRAWING = 8, 16  # points, along the shorter side
FEWEST_CURVES = 3
BACKGROUND_WORDS = 12


def figures_of(sheet: Sheet, graphics: Sequence[Piece], lines: Sequence[Line]) -> list[Region]:
    """A drawing takes its labels with it. An image that is passed over is an artifact, for a person to look at."""
    images = [it for it in graphics if it.kind == "image" and area(it.box)]
    backgrounds = {it for it in images if _is_background(it, sheet, lines)}
    found = [Region.of("artifact", [], [it], 0.6) for it in images if it in backgrounds]
    for group in _groups([it for it in images if it not in backgrounds], 0.5):
        left, top, right, bottom = bounds(group)
        is_picture = min(right - left, bottom - top) >= SMALLEST_IMAGE
        found.append(Region.of("figure" if is_picture else "artifact", [], group, 0.8))
    shapes = [it for it in graphics if it.kind == "shape" and area(_box(it)) < 0.5 * sheet.width * sheet.height]
    shapes = [it for it in shapes if it.right - it.left < 0.9 * sheet.width and (it.parts or it.is_curved)]
    free = list(lines)
    for group in _groups(shapes, 6) if len(shapes) >= FEWEST_CURVES else ():
        box = bounds(group)
        labels = [it for it in free if holds(box, it) and not CAPTION.match(it.text)]
        if _is_drawing(group, box, labels):
            labels += [it for it in free if not holds(box, it) and _labels_an_axis(it, box)]
            parts = [it for it in found if it.role == "figure" and holds(box, it) and area(it.box) < area(box)]
            found = [it for it in found if it not in parts]
            found.append(Region.of("figure", labels, group + [one for it in parts for one in it.graphics], 0.6))
            free = [it for it in free if it not in labels]
    return found


def _labels_an_axis(line: Line, box: Box) -> bool:
    """Numbers, or text that runs up the page, just outside a chart."""
    if line.bottom - line.top > line.right - line.left and len(line.text) > 3:
        return holds(box, line, 7 * line.size)
    return not any(map(str.isalpha, line.text)) and holds(box, line, 3 * line.size)


def _box(piece: Piece) -> Box:
    return piece.left, piece.top, piece.right, piece.bottom


def _groups(pieces: list[Piece], reach: float) -> list[list[Piece]]:
    return [[pieces[it] for it in group] for group in touching([_box(it) for it in pieces], reach)]


def _is_background(image: Piece, sheet: Sheet, lines: Sequence[Line]) -> bool:
    box = _box(image)
    if min(box[2] - box[0], box[3] - box[1]) < SMALLEST_IMAGE:
        return False
    over = [it for it in lines if holds(box, it) and (it.first > image.number or it.words[0].is_hidden)]
    covered = sum((it.right - it.left) * (it.bottom - it.top) for it in over)
    fills_page = area(box) > 0.8 * sheet.width * sheet.height
    return bool(over) and (
        fills_page or covered > 0.15 * area(box) or sum(len(it.words) for it in over if it.is_prose) > BACKGROUND_WORDS
    )


def _is_drawing(shapes: list[Piece], box: Box, labels: list[Line]) -> bool:
    if min(box[2] - box[0], box[3] - box[1]) < SMALLEST_DRAWING:
        return False
    covered = sum((it.right - it.left) * (it.bottom - it.top) for it in labels)
    if covered > 0.2 * area(box) or sum(it.is_prose for it in labels) > 2:
        return False  # panels behind text
    if sum(it.text.endswith(":") for it in labels) > 1:
        return False  # a form's boxes
    bare = [it for it in shapes if not any(holds(_box(it), line) for line in labels[:50])]
    bars = [it for it in bare if it.look.colour and min(it.right - it.left, it.bottom - it.top) > 4]
    is_bar_chart = len({round(area(it.box)) for it in bars}) > 3 and len(bars) > 0.2 * len(shapes)
    return sum(it.is_curved for it in bare) >= FEWEST_CURVES or is_bar_chart
