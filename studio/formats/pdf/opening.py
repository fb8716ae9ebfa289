"""pikepdf gives a file's objects, PDFium its text and pictures. Both fail here with the same plain causes."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import pikepdf

if TYPE_CHECKING:
    import pypdfium2

MAX_PAGES = 10_000
MAX_STREAM_BYTES = 256 * 1024 * 1024  # unpacked
HEAD_BYTES = 1024  # viewers look this far for the header
TAIL_BYTES = 64 * 1024  # and some systems pad or stamp a file after its end

IMPOSTORS = {
    b"PK\x03\x04": "a ZIP archive, or a Word, Excel or PowerPoint file",
    b"\xd0\xcf\x11\xe0": "a legacy or password-protected Office file",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"\x1f\x8b": "a gzip archive",
    b"{\\rtf": "an RTF document",
    b"%!ps": "a PostScript file",
    b"<": "a web page or XML, such as a sign-in page saved in place of a download",
    b"version https://git-lfs": "a Git LFS pointer, whose file `git lfs pull` fetches",
}

pikepdf.settings.set_qpdf_limits(flate_max_memory=MAX_STREAM_BYTES, run_length_max_memory=MAX_STREAM_BYTES)


class PdfUnreadable(Exception):
    """The message gives the cause and what to do, for the user."""


@contextmanager
def open_pdf(source: Path | bytes) -> Iterator[pikepdf.Pdf]:
    """Damage that shows only while the file is read raises PdfUnreadable too."""
    with _stream_of(source) as stream:
        _check_ends(stream)
        try:
            with pikepdf.open(stream, inherit_page_attributes=False, access_mode=pikepdf.AccessMode.mmap) as pdf:
                if not 0 < len(pdf.pages) <= MAX_PAGES:
                    raise PdfUnreadable(
                        f"The PDF has {len(pdf.pages):,} pages, and the limit is {MAX_PAGES:,}. Split it."
                        if pdf.pages
                        else "The PDF has no pages. Export it again from its source."
                    )
                yield pdf
        except pikepdf.PasswordError:
            raise PdfUnreadable("The PDF needs a password to open. Save a copy without one, and send that.") from None
        except pikepdf.PikepdfError as error:
            if "encryption filter" in str(error):
                raise PdfUnreadable(
                    "The PDF is locked with a certificate or rights management. Send an unprotected copy."
                ) from None
            raise _damaged() from error


@contextmanager
def open_pdfium(source: Path | bytes) -> Iterator["pypdfium2.PdfDocument"]:
    import pypdfium2

    with open_pdf(source):
        pass  # for its causes: PDFium only ever says "data format error"
    try:
        document = pypdfium2.PdfDocument(source)
        try:
            yield document
        finally:
            document.close()
    except pypdfium2.PdfiumError as error:
        raise _damaged() from error


def _damaged() -> PdfUnreadable:
    return PdfUnreadable("The PDF is damaged. Export it again from its source.")


def _stream_of(source: Path | bytes) -> BinaryIO:
    try:
        return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")
    except OSError as error:
        raise PdfUnreadable(f"The file cannot be read: {error.strerror}.") from None


def _check_ends(stream: BinaryIO) -> None:
    """A parser rebuilds what it can of a file that was cut short, and that part would pass for the whole."""
    head = stream.read(HEAD_BYTES)
    if not head:
        raise PdfUnreadable("The file is empty. Copy or download it again.")
    if b"%PDF-" not in head or head.startswith(b"PK"):
        start = head.removeprefix(b"\xef\xbb\xbf").lstrip().lower()
        kind = next((kind for mark, kind in IMPOSTORS.items() if start.startswith(mark.lower())), None)
        cause = f"The file is not a PDF: it is {kind}." if kind else "The file is not a PDF."
        raise PdfUnreadable(f"{cause} Give it its right ending, or send the PDF itself.")
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - TAIL_BYTES))
    _, end, rest = stream.read().rpartition(b"%%EOF")
    if not end or b" obj" in rest:
        raise PdfUnreadable("The PDF is cut short: its end is missing. Copy or download it again.")
    stream.seek(0)
