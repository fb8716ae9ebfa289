"""The program that outlines and renders stored documents for the studio's pages, apart from the web process."""

from typing import Any

from audits.engine.documents import libreoffice
from audits.engine.documents.conversion import as_current_format
from audits.engine.documents.formats import format_of
from audits.engine.documents.model import Printout
from audits.engine.errors import FileError
from studio.jobs.child import ChildRefused, Notify, answer_requests

MAX_OUTLINE_ENTRIES = 50_000


def _answer(request: dict[str, Any], _notify: Notify) -> Any:
    try:
        if "page" in request:
            from audits.engine.documents.pdf.pictures import render_page

            return render_page(request["data"], request["page"])
        data = as_current_format(request["data"], request["kind"])
        if request.get("as_pdf"):
            return _printout(data, request["kind"])
        return format_of(request["kind"]).outline(data)[:MAX_OUTLINE_ENTRIES]
    except FileError as error:
        raise ChildRefused(str(error)) from error


def _printout(data: bytes, kind: str) -> Printout:
    from audits.engine.documents.docx.printing import printout_of
    from audits.engine.documents.rendering import slides_as_pdf

    if not libreoffice.is_installed():
        raise FileError("That needs LibreOffice. Install it so that the command `soffice` is found.")
    return printout_of(data) if kind == "docx" else Printout(pdf=slides_as_pdf(data))


if __name__ == "__main__":
    answer_requests(_answer)
