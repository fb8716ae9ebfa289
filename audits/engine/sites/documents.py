"""Audits a PDF or an Office file that a site serves."""

import posixpath
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from audits.engine.documents.batch import read_documents
from audits.engine.documents.formats import kind_of
from audits.engine.documents.model import DocumentOptions, Reading
from audits.engine.sites.fetcher import Answer
from audits.engine.workspace import Workspace, digest

OOXML = "application/vnd.openxmlformats-officedocument"
ENDING_BY_TYPE = {
    "application/pdf": ".pdf",
    f"{OOXML}.wordprocessingml.document": ".docx",
    f"{OOXML}.spreadsheetml.sheet": ".xlsx",
    f"{OOXML}.presentationml.presentation": ".pptx",
}


def document_ending(answer: Answer) -> str | None:
    """By its stated type, or else by its address: many servers call every download a stream of bytes."""
    if answer.status != 200 or answer.is_html:
        return None
    path = urlsplit(answer.url).path
    stated = ENDING_BY_TYPE.get(answer.headers.get("content-type", "").partition(";")[0].strip().lower())
    return stated or (posixpath.splitext(path)[1].lower() if kind_of(path) else None)


def read_document(name: str, ending: str, body: bytes, options: DocumentOptions) -> Reading:
    """The file is called after the address's digest, so that its fingerprints are its own, and stay the same."""
    file = digest(name.encode()) + ending
    with tempfile.TemporaryDirectory(prefix="a11y-studio-document-") as folder:
        Path(folder, file).write_bytes(body)
        (reading,) = read_documents(Workspace(Path(folder)), [file], options)
    result = reading.result
    result.path, result.digest = name, digest(body)
    for finding in (*result.violations, *result.needs_review):
        finding.fix = None  # the source is not here
    return reading
