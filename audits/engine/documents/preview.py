"""The program that outlines and renders stored documents for the studio's pages, apart from the web process."""

from typing import Any

from audits.engine.documents.conversion import as_current_format
from audits.engine.documents.formats import format_of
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
            from audits.engine.documents.rendering import slides_as_pdf

            return slides_as_pdf(data)
        return format_of(request["kind"]).outline(data)[:MAX_OUTLINE_ENTRIES]
    except FileError as error:
        raise ChildRefused(str(error)) from error


if __name__ == "__main__":
    answer_requests(_answer)
