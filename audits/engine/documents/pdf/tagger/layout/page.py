"""Divides one page into tables, figures, paragraphs and artifacts."""

from collections.abc import Collection, Sequence
from functools import partial

from audits.engine.documents.pdf.geometry import area
from audits.engine.documents.pdf.tagger.layout.aligned import aligned_tables
from audits.engine.documents.pdf.tagger.layout.figures import figures_of
from audits.engine.documents.pdf.tagger.layout.formulas import formulas_of
from audits.engine.documents.pdf.tagger.layout.lines import Line, lines_of, turned_lines
from audits.engine.documents.pdf.tagger.layout.lists import mark_lists
from audits.engine.documents.pdf.tagger.layout.order import in_reading_order
from audits.engine.documents.pdf.tagger.layout.paragraphs import Leadings, paragraphs_of
from audits.engine.documents.pdf.tagger.layout.regions import Region, Slot
from audits.engine.documents.pdf.tagger.layout.roles import is_code
from audits.engine.documents.pdf.tagger.layout.ruled import Rules, ruled_tables
from audits.engine.documents.pdf.tagger.layout.stamps import line_numbers, shadows_of, stamps_of
from audits.engine.documents.pdf.tagger.pieces import Look, Piece, Sheet, holds
from audits.engine.errors import FileError

MAX_LINES = 10_000
CELL_PADDING = 6  # points


class PageLayout:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        on_page = [it for it in sheet.pieces if holds((0, 0, sheet.width, sheet.height), it, 2)]
        words = [it for it in on_page if it.kind == "word" and it.look.size]
        self._stamps: list[Region] = []
        for find in (partial(stamps_of, sheet), shadows_of, line_numbers):  # in turn, since a word may be several
            self._stamps += find(words)
            stamped = _words_of(self._stamps)
            words = [it for it in words if it not in stamped]
        self._graphics = [it for it in on_page if it.kind != "word"]
        self._turned = [it for it in words if it.direction != sheet.direction]
        self.lines = lines_of([it for it in words if it.direction == sheet.direction], self._graphics)
        if len(self.lines) > MAX_LINES:
            raise FileError(
                f"Page {sheet.page.number} has over {MAX_LINES:,} lines and cells, so the file was not tagged."
            )

    def regions(
        self, running: dict[Line, float], recurring: Collection[Piece], leadings: Leadings, body: Look
    ) -> list[Region]:
        """In reading order, with the artifacts before and after the content."""
        rules = Rules.of(self.sheet)
        ruled, single_rows = self._ruled(rules, running)
        lines = _without(self.lines, ruled)
        found = self._stamps + [Region.of("artifact", [it], [], running[it]) for it in lines if it in running]
        found += [Region.of("artifact", [], [it]) for it in self._graphics if it in recurring and it.kind == "image"]
        lines = [it for it in lines if it not in running]
        in_tables = _words_of(ruled)
        turned = turned_lines([it for it in self._turned if it not in in_tables])
        figures = figures_of(self.sheet, self._pictured(recurring, ruled + single_rows), lines + turned)
        labels = {line for it in figures for line in it.lines}
        lines = _without(lines, figures)
        formulas = formulas_of(lines)
        lines = _without(lines, formulas)
        aligned = aligned_tables(lines, rules.level + rules.fill_edges())
        aligned = [it for it in aligned if not is_code(_words_of([it]), body)]  # a listing lines up as well
        # One drawn row may be the header or a stripe of a table that is not drawn.
        taken = _words_of(aligned + figures + formulas)
        tables = ruled + aligned + [it for it in single_rows if taken.isdisjoint(_words_of([it]))]
        for slot in (slot for table in tables for slot in table.slots):
            inside = [
                it for it in figures if it.role == "figure" and holds(slot.box, it) and area(it.box) <= area(slot.box)
            ]
            figures = [it for it in figures if it not in inside]
            slot.fill, slot.regions = rules.fill_at(slot.box), self._cell(slot, inside, leadings)
        found += tables + figures + formulas + paragraphs_of(_without(lines, tables), leadings)
        found += [Region.of("paragraph", [it], [], 0.6) for it in _without(turned, tables) if it not in labels]
        artifacts, middle = [it for it in found if it.role == "artifact"], self.sheet.height / 2
        content = in_reading_order([it for it in found if it.role != "artifact"])
        return [it for it in artifacts if it.top < middle] + content + [it for it in artifacts if it.top >= middle]

    def _ruled(self, rules: Rules, running: Collection[Line]) -> tuple[list[Region], list[Region]]:
        """The tables with several rows, and those with one."""
        words = sorted([word for it in self.lines for word in it.words] + self._turned, key=lambda it: it.number)
        in_margin = {word for it in self.lines if it in running for word in it.words}
        tables = [it for it in ruled_tables(rules, words) if not _words_of([it]) <= in_margin]
        single_rows = [it for it in tables if it.slots[-1].row == it.slots[0].row]
        return [it for it in tables if it not in single_rows], [
            it for it in single_rows if in_margin.isdisjoint(_words_of([it]))
        ]

    def _pictured(self, recurring: Collection[Piece], tables: Sequence[Region]) -> list[Piece]:
        """The images and shapes that may be part of a figure."""
        bullets = {it.bullet for it in self.lines}
        return [
            it
            for it in self._graphics
            if it not in recurring
            and it not in bullets
            and (it.kind == "image" or it.is_curved or not any(holds(one.box, it, 3) for one in tables))
        ]

    def _cell(self, slot: Slot, figures: list[Region], leadings: Leadings) -> list[Region]:
        level = [it for it in slot.words if it.direction == self.sheet.direction]
        turned = turned_lines([it for it in slot.words if it.direction != self.sheet.direction])
        regions = figures + [Region.of("paragraph", [it], []) for it in turned]
        if len(level) == 1:
            regions.append(Region.of("paragraph", [Line(level)], []))
        elif level:
            dots = [it.bullet for it in self.lines if it.bullet and holds(slot.box, it.bullet)]
            regions += paragraphs_of(lines_of(level, dots), leadings, slot.box[2] - CELL_PADDING)
        if len(regions) > 1:
            regions = in_reading_order(regions)
            mark_lists(regions)
        return regions


def _words_of(regions: Sequence[Region]) -> set[Piece]:
    return {word for it in regions for words in (it.words, *(slot.words for slot in it.slots)) for word in words}


def _without(lines: list[Line], regions: Sequence[Region]) -> list[Line]:
    """A line that is partly in one of them is made anew from the rest of its words."""
    if not (taken := _words_of(regions)):
        return lines
    rest = [word for it in lines if not taken.isdisjoint(it.words) for word in it.words if word not in taken]
    return sorted([it for it in lines if taken.isdisjoint(it.words)] + lines_of(rest), key=lambda it: it.first)
