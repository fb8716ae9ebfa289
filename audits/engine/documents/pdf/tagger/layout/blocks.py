"""From the pieces of every page to blocks in reading order."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from audits.engine.documents.pdf.tagger.layout.headers import mark_tables
from audits.engine.documents.pdf.tagger.layout.headings import mark_headings
from audits.engine.documents.pdf.tagger.layout.lines import body_look
from audits.engine.documents.pdf.tagger.layout.lists import mark_lists
from audits.engine.documents.pdf.tagger.layout.page import PageLayout
from audits.engine.documents.pdf.tagger.layout.paragraphs import leadings_of
from audits.engine.documents.pdf.tagger.layout.regions import Region
from audits.engine.documents.pdf.tagger.layout.roles import mark_continuations, mark_roles
from audits.engine.documents.pdf.tagger.layout.running import recurring_graphics, running_lines
from audits.engine.documents.pdf.tagger.model import Block, Cell
from audits.engine.documents.pdf.tagger.pieces import DOTS, Piece, Sheet, style_of, text_of
from audits.engine.errors import FileError


def infer_blocks(sheets: Sequence[Sheet]) -> list[Block]:
    pages = []
    for sheet in sheets:
        with _naming(sheet):
            pages.append(PageLayout(sheet))
    body = body_look(line for it in pages for line in it.lines)
    leadings = leadings_of(it.lines for it in pages)
    running = running_lines(sheets, [it.lines for it in pages], body)
    recurring = recurring_graphics(sheets)
    laid_out = []
    for page in pages:
        with _naming(page.sheet):
            laid_out.append(page.regions(running, recurring, leadings, body))
            mark_roles(page.sheet, laid_out[-1], body)
    mark_tables(laid_out)
    mark_headings(laid_out, body)
    regions = [it for page in laid_out for it in page]
    mark_continuations(regions)
    mark_lists(regions)
    return [_block(it, sheet) for sheet, page in zip(sheets, laid_out, strict=True) for it in page]


@contextmanager
def _naming(sheet: Sheet) -> Iterator[None]:
    """Sizes and places may be zero or beyond all measure."""
    try:
        yield
    except (ArithmeticError, ValueError) as error:
        raise FileError(f"Page {sheet.page.number} cannot be laid out, so the file was not tagged.") from error


def _is_drawn_alone(word: Piece, sheet: Sheet) -> bool:
    """Dividing an instruction can shift how its letters are smoothed, which decoration is not worth."""
    return all(it.cut <= (1, 0) and not it.cut[1] for it in sheet.pieces[word.number : word.number + 2])


def _block(region: Region, sheet: Sheet) -> Block:
    bullet = region.lines[0].bullet if region.lines and region.label else None
    pieces = [bullet, *region.words] if bullet else region.words
    if region.role == "contents":  # the dots that lead to the page number are decoration
        pieces = [it for it in pieces if not (DOTS.fullmatch(it.text) and _is_drawn_alone(it, sheet))]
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
        text=text_of(pieces) if region.role == "contents" else region.text,
        pieces=[it.number for it in pieces],
        level=region.level,
        label=region.label,
        continues=region.continues,
        style=style_of(region.look) if region.lines and not region.graphics else "",
        certainty=round(region.certainty, 2),
        cells=cells,
    )
