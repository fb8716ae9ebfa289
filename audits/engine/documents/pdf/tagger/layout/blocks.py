"""From the pieces of every page to blocks in reading order."""

from collections.abc import Sequence

from audits.engine.documents.pdf.geometry import area
from audits.engine.documents.pdf.tagger.layout.aligned import aligned_tables
from audits.engine.documents.pdf.tagger.layout.figures import figures_of
from audits.engine.documents.pdf.tagger.layout.headers import mark_headers
from audits.engine.documents.pdf.tagger.layout.headings import mark_headings
from audits.engine.documents.pdf.tagger.layout.lines import Line, body_look, lines_of
from audits.engine.documents.pdf.tagger.layout.lists import mark_lists
from audits.engine.documents.pdf.tagger.layout.order import in_reading_order
from audits.engine.documents.pdf.tagger.layout.paragraphs import Leadings, leadings_of, paragraphs_of
from audits.engine.documents.pdf.tagger.layout.regions import Region, Slot
from audits.engine.documents.pdf.tagger.layout.roles import mark_continuations, mark_roles
from audits.engine.documents.pdf.tagger.layout.ruled import Rules, ruled_tables
from audits.engine.documents.pdf.tagger.layout.running import recurring_graphics, running_lines
from audits.engine.documents.pdf.tagger.model import Block, Cell
from audits.engine.documents.pdf.tagger.pieces import SLANTED, Piece, Sheet, holds, style_of
from audits.engine.errors import FileError


def infer_blocks(sheets: Sequence[Sheet]) -> list[Block]:
    pages = [_Page(it) for it in sheets]
    body = body_look(line for it in pages for line in it.lines)
    leadings = leadings_of(it.lines for it in pages)
    running = running_lines(sheets, [it.lines for it in pages], body)
    recurring = recurring_graphics(sheets)
    laid_out = []
    for page in pages:
        try:
            laid_out.append(page.lay_out(running, recurring, leadings))
            mark_roles(page.sheet, laid_out[-1], body)
        except (ArithmeticError, ValueError) as error:
            raise FileError(f"Page {page.sheet.page.number} cannot be laid out, so the file was not tagged.") from error
    mark_headings(laid_out, body)
    regions = [it for page in laid_out for it in page]
    mark_continuations(regions)
    mark_lists(regions)
    return [_block(it, sheet) for sheet, page in zip(sheets, laid_out, strict=True) for it in page]


class _Page:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        on_page = [it for it in sheet.pieces if holds((0, 0, sheet.width, sheet.height), it, 2)]
        words = [it for it in on_page if it.kind == "word" and it.look.size]
        self.marked = [it for it in words if it.is_artifact]
        if 3 * len(self.marked) > len(words):  # some programs mark all that they did not tag
            self.marked = []
        words = [it for it in words if not (self.marked and it.is_artifact)]
        self.graphics = [it for it in on_page if it.kind != "word"]
        self.turned = [it for it in words if it.direction != sheet.direction]
        self.lines = lines_of([it for it in words if it.direction == sheet.direction], self.graphics)

    def lay_out(self, running: dict[Line, float], recurring: set[Piece], leadings: Leadings) -> list[Region]:
        sheet, rules = self.sheet, Rules.of(self.sheet)
        words = sorted([word for it in self.lines for word in it.words] + self.turned, key=lambda it: it.number)
        in_margin = {word for it in self.lines if it in running for word in it.words}
        tables = [it for it in ruled_tables(rules, words) if not all(set(one.words) <= in_margin for one in it.slots)]
        in_table = {word for it in tables for slot in it.slots for word in slot.words}
        lines = [it for it in self.lines if in_table.isdisjoint(it.words)]
        lines += lines_of(
            [w for it in self.lines if not in_table.isdisjoint(it.words) for w in it.words if w not in in_table]
        )
        artifacts = [Region.of("artifact", [it], [], running[it]) for it in lines if it in running]
        artifacts += [Region.of("artifact", [it], []) for it in lines_of(self.marked)]
        artifacts += [Region.of("artifact", [], [it]) for it in self.graphics if it in recurring and it.kind == "image"]
        lines = sorted((it for it in lines if it not in running), key=lambda it: it.first)
        bullets = {it.bullet for it in self.lines}
        graphics = [it for it in self.graphics if it not in recurring and it not in bullets]
        graphics = [
            it
            for it in graphics
            if it.kind == "image" or it.is_curved or not any(holds(one.box, it, 3) for one in tables)
        ]
        turned = _turned_lines([it for it in self.turned if it not in in_table])
        figures = figures_of(sheet, graphics, lines + turned)
        labels = {line for it in figures for line in it.lines}
        lines = [it for it in lines if it not in labels]
        tables += (aligned := aligned_tables(lines, rules.level + [(*it[:3], it[1]) for it, _ in rules.fills]))
        in_table = {word for it in aligned for slot in it.slots for word in slot.words}
        regions = paragraphs_of([it for it in lines if it.words[0] not in in_table], leadings)
        regions += [self._turned(it) for it in turned if it not in labels]
        for table in tables:
            for slot in table.slots:
                inside = [
                    it
                    for it in figures
                    if holds(slot.box, it) and area(it.box) <= area(slot.box) and it.role == "figure"
                ]
                figures = [it for it in figures if it not in inside]
                slot.fill = rules.fill_at(slot.box)
                self._fill(slot, inside, leadings)
            mark_headers(table)
        regions += tables + figures
        artifacts += [it for it in regions if it.role == "artifact"]
        ordered = in_reading_order([it for it in regions if it.role != "artifact"])
        return (
            [it for it in artifacts if it.top < sheet.height / 2]
            + ordered
            + [it for it in artifacts if it.top >= sheet.height / 2]
        )

    def _fill(self, slot: Slot, figures: list[Region], leadings: Leadings) -> None:
        level = [it for it in slot.words if it.direction == self.sheet.direction]
        dots = [it.bullet for it in self.lines if it.bullet and holds(slot.box, it.bullet)] if len(level) > 1 else []
        regions = paragraphs_of(lines_of(level, dots), leadings, slot.box[2] - 6) if level else []
        regions += [
            Region.of("paragraph", [it], [])
            for it in _turned_lines([it for it in slot.words if it.direction != self.sheet.direction])
        ]
        slot.regions = in_reading_order(regions + figures)
        if len(slot.regions) > 1:
            mark_lists(slot.regions)

    def _turned(self, line: Line) -> Region:
        """Large slanted text is a watermark, and text up the margin is a stamp."""
        is_in_margin = line.right < 0.08 * self.sheet.width or line.left > 0.92 * self.sheet.width
        is_watermark = line.words[0].direction == SLANTED and line.size > 24
        return Region.of("artifact" if is_in_margin or is_watermark else "paragraph", [line], [], 0.6)


def _turned_lines(words: list[Piece]) -> list[Line]:
    """Text that runs another way than the page's is taken as it is drawn."""
    groups: list[list[Piece]] = []
    for word in words:
        last = groups[-1][-1] if groups else None
        if (
            last
            and last.direction == word.direction
            and max(word.left - last.right, last.left - word.right, word.top - last.bottom, last.top - word.bottom)
            < word.look.size
        ):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [Line(it) for it in groups]


def _block(region: Region, sheet: Sheet) -> Block:
    bullet = region.lines[0].bullet if region.lines and region.label else None
    pieces = [bullet, *region.words] if bullet else region.words
    if region.graphics:
        pieces = sorted([*region.graphics, *pieces], key=lambda it: it.number)
    cells = [
        Cell(
            row=it.row,
            column=it.column,
            rows=it.rows,
            columns=it.columns,
            scope=it.scope,
            box=sheet.shares(it.box),
            blocks=[_block(one, sheet) for one in it.regions],
        )
        for it in region.slots
    ]
    return Block(
        page=sheet.page.number,
        role=region.role,
        box=sheet.shares(region.box),
        text=region.text,
        pieces=[it.number for it in pieces],
        level=region.level,
        label=region.label,
        continues=region.continues,
        style=style_of(region.look) if region.lines and not region.graphics else "",
        certainty=round(region.certainty, 2),
        cells=cells,
    )
