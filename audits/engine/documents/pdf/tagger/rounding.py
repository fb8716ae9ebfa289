"""Keeps a viewer's rounding as it was where an instruction is divided.

The letters after a cut are at the same place, but a viewer reaches it by other sums. One that stands on the very edge
between two pixels may then be smoothed differently. A nudge of at most a four-thousandth of an em puts it back on its
side. The longer the line, the further the viewer's sums have drifted.
"""

from collections.abc import Callable, Iterator, Sequence

from PIL import Image, ImageChops

from audits.engine.documents.pdf.geometry import Box
from audits.engine.documents.pdf.tagger.pieces import Piece, Sheet
from audits.engine.errors import FileError
from studio.formats.pdf.opening import open_pdfium

# In thousandths of an em, as they are tried. The drift may turn within a word, so the last are for single letters.
WORD_NUDGES, LETTER_NUDGES = (0.0201, -0.0201, 0.0803, -0.0803), (0.0803, -0.0803, 0.2407, -0.2407)
NUDGES = {*WORD_NUDGES, *LETTER_NUDGES}
LONGEST_SIDE = 2000  # points: larger pages are rendered smaller
Place = tuple[int, int]  # a page, and a word on it
Nudges = dict[Place, list[float]]  # for each letter of the word


def with_same_pixels(
    before: bytes, sheets: Sequence[Sheet], write: Callable[[Nudges], tuple[bytes, set[Place]]]
) -> bytes:
    """`write` gives the file, and the words of the instructions that it divided. Their pages are compared at 72 dpi."""
    nudges: Nudges = {}
    unproven = {it.page.number for it in sheets}
    for step, nudge in enumerate((*WORD_NUDGES, *LETTER_NUDGES, 0)):
        after, divided = write(nudges)
        pages, unproven = sorted({page for page, _ in divided if page in unproven}), set()
        for sheet, change in _changes(before, after, [sheets[it - 1] for it in pages]):
            unproven.add(number := sheet.page.number)
            for word in (it for it in sheet.pieces if (number, it.number) in divided):
                if _differs(change, sheet, word.box, margin=1):
                    own = nudges.setdefault((number, word.number), [0] * len(word.text))
                    for at, box in enumerate(_letter_boxes(word)):
                        if step < len(WORD_NUDGES) or _differs(change, sheet, box):
                            own[at] = nudge
        if not unproven:
            return after
    raise FileError(f"Page {min(unproven)} would not look exactly as it does, so the file was not tagged.")


def _changes(before: bytes, after: bytes, sheets: Sequence[Sheet]) -> Iterator[tuple[Sheet, Image.Image]]:
    if not sheets:
        return
    with open_pdfium(before) as old, open_pdfium(after) as new:
        for sheet in sheets:
            scale = min(1, LONGEST_SIDE / max(sheet.width, sheet.height))
            pictures = [it[sheet.page.number - 1].render(scale, draw_annots=False) for it in (old, new)]
            if bytes(pictures[0].buffer) != bytes(pictures[1].buffer):
                yield sheet, ImageChops.difference(*(it.to_pil() for it in pictures))


def _differs(change: Image.Image, sheet: Sheet, box: Box, margin: int = 0) -> bool:
    shares = sheet.page.shares(box) or (0, 0, 0, 0)
    left, top, right, bottom = (it * side for it, side in zip(shares, change.size * 2, strict=True))
    return bool(change.crop((left - margin, top - margin, right + margin, bottom + margin)).getbbox())


def _letter_boxes(word: Piece) -> list[Box]:
    """As if all were equally wide. That is so in the fonts whose letters all fall on such edges."""
    (left, bottom, right, top), count = word.box, len(word.text)
    boxes: list[Box] = []
    for at in range(count):
        if word.direction % 2:
            boxes.append(
                (left, bottom + (top - bottom) * at / count, right, bottom + (top - bottom) * (at + 1) / count)
            )
        else:
            boxes.append((left + (right - left) * at / count, bottom, left + (right - left) * (at + 1) / count, top))
    return boxes[::-1] if word.direction in (2, 3) else boxes
