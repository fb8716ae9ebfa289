"""Applies fixes, each by the action that it names."""

import re

import pikepdf
from pikepdf import Name, String

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.annotations import Annotation, field_of
from audits.engine.documents.pdf.document import Document, opened
from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.objects import own_dictionary
from audits.engine.documents.pdf.repairs.artifacts import can_become_artifact, make_artifacts
from audits.engine.documents.pdf.repairs.bookmarks import add_bookmarks
from audits.engine.documents.pdf.repairs.notes import name_notes
from audits.engine.documents.pdf.repairs.properties import TITLE, language_string, set_title, show_title
from audits.engine.documents.pdf.repairs.refusal import KEEPS_RIGHTS, refusal
from audits.engine.documents.pdf.repairs.saving import saved
from audits.engine.documents.pdf.repairs.tables import make_header, mark_headers, set_attribute
from audits.engine.documents.pdf.roles import STANDARD
from audits.engine.documents.pdf.tagger.files import with_tags
from audits.engine.documents.pdf.tagger.painting import draws_the_same
from audits.engine.documents.pdf.tally import quoted
from audits.engine.documents.proof.pdf import PAGE_CONTENT, prove_pdf
from audits.engine.documents.table_headers import headers_named
from audits.engine.errors import FileError

# The entries that each repair may change. The proof turns it down if any other does.
DECORATION = ("/K", "/Nums", PAGE_CONTENT)
HEADER_CELLS = ("/S", "/A", "/Scope")
SHOWN_TITLE = (*TITLE, "/ViewerPreferences", "/DisplayDocTitle")
MAY_CHANGE = {
    "title": TITLE,
    "show-title": SHOWN_TITLE,
    "new-title": SHOWN_TITLE,
    "marked": ("/MarkInfo", "/Marked"),
    "language": ("/Lang",),
    "respell-language": ("/Lang",),
    "tab-order": ("/Tabs",),
    "bookmarks": ("/Outlines",),
    "alt": ("/Alt",),
    "headers": (*HEADER_CELLS, "/RoleMap"),
    "scopes": HEADER_CELLS,
    "raise-headings": ("/S",),
    "role": ("/RoleMap", "/ID", "/IDTree"),
    "note-ids": ("/ID", "/IDTree"),
    "numbering": ("/A", "/ListNumbering"),
    "usage-rights": ("/Perms",),
    "tooltip": ("/TU",),
    "describe": ("/Contents",),
    "describe-links": ("/Contents",),
}
NEED_PAGE_CONTENT = ("bookmarks", "describe-links")


def repair(data: bytes, fixes: list[DocumentFix]) -> bytes:
    """Tagging comes last, since the other fixes name tags by their places."""
    if others := [it for it in fixes if it.action != "tag"]:
        data = _edited(data, others)
    return with_tags(data) if len(others) < len(fixes) else data


def _edited(data: bytes, fixes: list[DocumentFix]) -> bytes:
    with opened(data) as pdf:
        reason = refusal(pdf, data)
        if reason and not (reason == KEEPS_RIGHTS and any(it.action == "usage-rights" for it in fixes)):
            raise FileError(reason)
        editor = _Editor(Document(pdf))
        if any(fix.action in NEED_PAGE_CONTENT or _is_decoration(fix) for fix in fixes):
            editor.document.read_pages()
        for fix in fixes:
            editor.apply(fix)
        make_artifacts(editor.decorations, editor.document)
        output = saved(pdf)
    keys = {key for fix in fixes for key in (DECORATION if _is_decoration(fix) else MAY_CHANGE[fix.action])}
    with opened(data) as old, opened(output) as new:
        prove_pdf(old, new, keys, [fix.before for fix in fixes], draws_the_same)
    return output


def _is_decoration(fix: DocumentFix) -> bool:
    return fix.action == "alt" and not _answer(fix)


def _answer(fix: DocumentFix) -> str:
    return " ".join(re.sub(r"[\0-\x1f\ud800-\udfff\ufffe\uffff]", " ", fix.value).split())


class _Editor:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.decorations: list[Element] = []
        self._catalog = document.catalog
        self._annotations = {it.address: it for it in document.annotations}

    def apply(self, fix: DocumentFix) -> None:
        value = _answer(fix)
        if fix.grade == "input" and not value and not fix.may_be_blank:
            raise FileError(f"This repair needs an answer. {fix.question}")
        match fix.action:
            case "title":
                set_title(self.document, value)
            case "show-title" | "new-title":
                if fix.grade == "input" or fix.action == "new-title":
                    set_title(self.document, value)
                show_title(self.document)
            case "marked":
                own_dictionary(self._catalog, "/MarkInfo").Marked = True
            case "language":
                self._catalog.Lang = language_string(value)
            case "respell-language":
                holders = [it.source for it in self.document.tags.languages.get(fix.target, ())]
                for holder in holders + [self._catalog] * (self.document.metadata.language == fix.target):
                    holder.Lang = language_string(value)
            case "tab-order":
                for page in {it.spot.page for it in self.document.annotations}:
                    self.document.pages[page - 1].source.Tabs = Name.S
            case "bookmarks":
                add_bookmarks(self.document)
            case "alt":
                self._describe_figure(self.document.tags.elements[int(fix.target)], value)
            case "headers":
                mark_headers(self.document.tags.elements[int(fix.target)], headers_named(value), self.document.tags)
            case "scopes":
                for cell, scope in self._elements(fix):
                    make_header(cell, scope)
            case "raise-headings":
                for heading, steps in self._elements(fix):
                    heading.role = f"H{max(1, (heading.level or 1) - int(steps))}"
                    heading.source.S = Name(f"/{heading.role}")
            case "role":
                self._map_role(fix.target, value)
            case "numbering":
                for element, numbering in self._elements(fix):
                    set_attribute(element, "List", "/ListNumbering", numbering)
            case "note-ids":
                name_notes(self.document.tags.with_role("Note"), self.document)
            case "usage-rights":
                del self._catalog["/Perms"]
            case "tooltip":
                field_of(self._annotations[fix.target].source).TU = String(value)
            case "describe" | "describe-links":
                for annotation in self._addressed(fix):
                    annotation.source.Contents = String(value if fix.action == "describe" else annotation.link_words)
            case _:
                raise FileError(f"A PDF has no repair named {quoted(fix.action)}.")

    def _elements(self, fix: DocumentFix) -> list[tuple[Element, str]]:
        pairs = (it.split(":") for it in fix.target.split())
        return [(self.document.tags.elements[int(index)], value) for index, value in pairs]

    def _addressed(self, fix: DocumentFix) -> list[Annotation]:
        return [self._annotations[address] for address in fix.target.split()]

    def _describe_figure(self, figure: Element, alt: str) -> None:
        if alt:
            figure.source.Alt = String(alt)
        elif can_become_artifact(figure, self.document):
            self.decorations.append(figure)
        else:
            raise FileError("This figure cannot be marked as decoration here. Describe it, or mark it in its source.")

    def _map_role(self, tag: str, standard: str) -> None:
        role_map, key = own_dictionary(self.document.tags.root, "/RoleMap"), pikepdf.Object.parse(f"/{tag}".encode())
        if tag in STANDARD:
            del role_map[key]
        elif found := next((it for it in STANDARD if it.lower() == standard.lower()), None):
            role_map[key] = Name(f"/{found}")
            if found == "Note":
                name_notes([it for it in self.document.tags.elements if it.named.tag == tag], self.document)
        else:
            raise FileError(f"{quoted(standard)} is not a standard tag. Give one such as P, H1, Span or Sect.")
