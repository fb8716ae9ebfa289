"""The program that a worker's child process runs to read a PDF's blocks, or to write them."""

from typing import Any

import msgspec

from audits.engine.documents.language_guess import guess_language
from audits.engine.documents.pdf.document import Document, opened
from audits.engine.documents.pdf.tagger.files import read_blocks, with_text_layer, write_blocks
from audits.engine.documents.pdf.tagger.model import Tagging
from audits.engine.documents.titles import is_real_title
from audits.engine.errors import FileError
from audits.tag_editor.reading import Reading, ReadPage
from studio.formats.pdf.opening import PdfUnreadable, open_pdfium
from studio.jobs.child import ChildRefused, Notify, answer_requests

OPENING_BLOCKS = 200
LONGEST_TITLE = 200


def read(data: bytes) -> Reading:
    """Where the file has no title or language, they are suggested. A person sees both before it is written."""
    tagging = read_blocks(data)
    with opened(data) as pdf:
        is_tagged = bool(Document(pdf).tags.contents)
    with open_pdfium(data) as document:
        sizes = [document.get_page_size(it) for it in range(len(document))]
    opening = tagging.blocks[:OPENING_BLOCKS]
    heading = next((it.text for it in opening if it.role == "heading" and it.page == 1), "")
    return Reading(
        digest=tagging.digest,
        blocks=tagging.blocks,
        afresh=read_blocks(data, afresh=True).blocks if is_tagged else None,
        pages=[
            ReadPage(width=width, height=height, pieces=msgspec.msgpack.encode(pieces))
            for (width, height), pieces in zip(sizes, tagging.pieces, strict=True)
        ],
        inferred=tagging.inferred,
        title=tagging.title if is_real_title(tagging.title) else heading[:LONGEST_TITLE],
        language=tagging.language or guess_language(" ".join(it.text for it in opening)) or "",
    )


def answer(request: dict[str, Any], _notify: Notify) -> Any:
    try:
        if "tagging" in request:
            return write_blocks(request["data"], msgspec.convert(request["tagging"], Tagging))
        data = with_text_layer(request["data"])
        return data, msgspec.msgpack.encode(read(data))
    except (FileError, PdfUnreadable) as error:
        raise ChildRefused(str(error)) from error


if __name__ == "__main__":
    answer_requests(answer)
