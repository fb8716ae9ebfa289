"""The cells that a page's ruled lines and shaded boxes enclose.

pdfplumber works them out from the edges. PDFium supplies those and the text, many times faster than pdfplumber would.
"""

import ctypes
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from compare.engine.narrative.readers.pdf.lines import Line, PageText

TOLERANCE = 3  # points
EDGES_OF_A_TABLE = range(5, 20_000)  # fewer draw no grid, and more draw a map
MAX_CROSSINGS = 20_000


@dataclass
class RuledTable:
    box: tuple[float, float, float, float]  # left, top, right, bottom
    rows: list[list[str]]

    def holds(self, line: Line) -> bool:
        left, top, right, bottom = self.box
        return top < line.middle < bottom and left - TOLERANCE < line.left and line.right < right + TOLERANCE


def ruled_tables(paths: Sequence[pypdfium2.PdfObject], text: PageText) -> list[RuledTable]:
    edges = [edge for path in paths if not path.level for edge in _edges(path, text.upper_edge)]
    if len(edges) not in EDGES_OF_A_TABLE or text.rotation:
        return []
    from pdfplumber import table

    edges = table.merge_edges(edges, TOLERANCE, TOLERANCE, TOLERANCE, TOLERANCE)
    upright = sum(edge["orientation"] == "v" for edge in edges)
    if upright * (len(edges) - upright) > MAX_CROSSINGS:
        return []
    cells = table.intersections_to_cells(table.edges_to_intersections(edges, TOLERANCE, TOLERANCE))
    return [_table(group, text) for group in table.cells_to_tables(cells)]


def _table(cells: Sequence[tuple[float, float, float, float]], text: PageText) -> RuledTable:
    lefts, tops, rights, bottoms = zip(*cells, strict=True)
    texts = {(cell[0], cell[1]): text.within(*cell) for cell in cells}
    rows = [[texts.get((left, top), "") for left in sorted(set(lefts))] for top in sorted(set(tops))]
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    rows = [list(row) for row in zip(*columns, strict=True) if any(row)]
    return RuledTable((min(lefts), min(tops), max(rights), max(bottoms)), rows)


def _edges(path: pypdfium2.PdfObject, upper_edge: float) -> Iterator[dict[str, Any]]:
    matrix, x, y = path.get_matrix(), ctypes.c_float(), ctypes.c_float()
    points = []
    for index in range(min(pdfium.FPDFPath_CountSegments(path), EDGES_OF_A_TABLE.stop)):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        is_line = pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_LINETO
        points.append((*matrix.on_point(x.value, y.value), is_line))
    for (x0, y0, _), (x1, y1, is_line) in pairwise(points):
        width, height = abs(x1 - x0), abs(y1 - y0)
        if is_line and min(width, height) < 1 and max(width, height) > TOLERANCE:
            top = upper_edge - max(y0, y1)
            box = {"x0": min(x0, x1), "x1": max(x0, x1), "top": top, "doctop": top, "bottom": top + height}
            yield {**box, "width": width, "height": height, "orientation": "h" if width > height else "v"}
