"""Writes the title, the language and the PDF/UA identifier."""

import re

from pikepdf import String

from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.metadata import Metadata
from audits.engine.documents.pdf.objects import own_dictionary
from audits.engine.documents.pdf.tally import quoted
from audits.engine.errors import FileError

# Stricter than the standard's syntax, which would let the answer "English" through.
ANSWERED_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8})*")
TITLE = ("/Metadata", "/Info", "/Title")  # the entries that hold it


def set_title(document: Document, title: str) -> None:
    """In both stores, since PDF/A requires them to agree."""
    if document.metadata.xmp_title != title:
        _set_property(document, "dc:title", title)
    document.pdf.docinfo.Title = String(title)


def show_title(document: Document) -> None:
    own_dictionary(document.catalog, "/ViewerPreferences").DisplayDocTitle = True


def set_identifier(document: Document) -> None:
    if not document.metadata.value("pdfuaid:part"):
        _set_property(document, "pdfuaid:part", "1")


def _set_property(document: Document, key: str, value: str) -> None:
    if Metadata(document.pdf).xmp is None and "/Metadata" in document.catalog:
        del document.catalog["/Metadata"]  # an empty one
    with document.pdf.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False) as xmp:
        xmp[key] = value


def language_string(tag: str) -> String:
    if not ANSWERED_LANGUAGE.fullmatch(tag := tag.replace("_", "-")):
        raise FileError(f"{quoted(tag)} is not a language tag. Give one such as en or pt-BR.")
    return String(tag)
