"""Renders pages, and parts of them, with PDFium."""

import io
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from audits.engine.documents.pdf.content.resources import Colour
from audits.engine.documents.pdf.geometry import Page, Spot
from audits.engine.errors import FileError
from studio.formats.pdf.opening import PdfUnreadable, open_pdfium

PAGE_PIXELS = 1400  # along the longer side
PICTURE_PIXELS = 640
MAX_SCALE = 3
MARGIN = 0.004  # of the page


class Camera(ExitStack):
    """Opens the file only if a picture is wanted."""

    def __init__(self, source: Path | bytes, pages: Sequence[Page] = ()) -> None:
        super().__init__()
        self._source = source
        self._pages = pages
        self._loaded: tuple[int, Any] | None = None

    def page(self, number: int) -> bytes | None:
        image = self._render(number, [0, 0, 1, 1], PAGE_PIXELS) if 1 <= number <= len(self._document) else None
        return _png(image) if image else None

    def picture(self, number: int, box: Sequence[float]) -> bytes | None:
        padded = [max(0, box[0] - MARGIN), max(0, box[1] - MARGIN), min(1, box[2] + MARGIN), min(1, box[3] + MARGIN)]
        image = self._render(number, padded, PICTURE_PIXELS)
        return _png(image) if image else None

    def colours(self, spot: Spot) -> list[tuple[int, Colour]]:
        """How many pixels of each there are in the box."""
        box = spot.box and self._pages[spot.page - 1].shares(spot.box)
        image = box and self._render(spot.page, box, PAGE_PIXELS)
        return image.getcolors(image.width * image.height) if image else []

    @cached_property
    def _document(self) -> Any:
        return self.enter_context(open_pdfium(self._source))

    def _render(self, number: int, box: Sequence[float], pixels: int) -> Any:
        if not self._loaded or self._loaded[0] != number:
            if self._loaded:
                self._loaded[1].close()
            self._loaded = number, self._document[number - 1]
        page = self._loaded[1]
        (width, height), (left, top, right, bottom) = page.get_size(), box
        sides = ((right - left) * width, (bottom - top) * height)
        scale = min(MAX_SCALE, pixels / max(*sides, 1))
        if min(sides) * scale < 3:
            return None
        crop = (left * width, (1 - bottom) * height, (1 - right) * width, top * height)
        return page.render(scale=scale, crop=crop).to_pil().convert("RGB")


def render_page(data: bytes, number: int) -> bytes:
    try:
        with Camera(data) as camera:
            picture = camera.page(number)
    except PdfUnreadable as error:
        raise FileError(str(error)) from error
    if not picture:
        raise FileError(f"The PDF has no page {number} to show.")
    return picture


def _png(image: Any) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG", compress_level=3)
    return output.getvalue()
