"""Keeps a viewer's rounding as it was where an instruction is divided.

The letters after a cut are at the same place, but a viewer reaches it by other sums. One that stands on the very edge
between two pixels may then be smoothed differently. A nudge of a fifty-thousandth of an em puts it back on its side.
"""

from collections.abc import Iterator, Sequence

from PIL import ImageChops

from audits.engine.documents.pdf.tagger.pieces import Sheet
from studio.formats.pdf.opening import open_pdfium

NUDGE = 0.0201  # thousandths of an em
LONGEST_SIDE = 2000  # points: larger pages are not rendered
Place = tuple[int, int]  # a page, and a word on it


def rounded_otherwise(before: bytes, after: bytes, divided: set[Place], sheets: Sequence[Sheet]) -> Iterator[Place]:
    """The words of divided instructions that do not render as they did, at 72 dpi."""
    if not divided:
        return
    with open_pdfium(before) as old, open_pdfium(after) as new:
        for number in sorted({page for page, _ in divided}):
            sheet = sheets[number - 1]
            if max(sheet.width, sheet.height) > LONGEST_SIDE:
                continue
            change = ImageChops.difference(*(it[number - 1].render(draw_annots=False).to_pil() for it in (old, new)))
            if not change.getbbox():
                continue
            for word in (it for it in sheet.pieces if (number, it.number) in divided):
                box = [
                    share * side
                    for share, side in zip(sheet.page.shares(word.box) or (), change.size * 2, strict=False)
                ]
                if box and change.crop((box[0], box[1], box[2], box[3])).getbbox():
                    yield number, word.number
