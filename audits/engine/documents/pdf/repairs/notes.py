"""Gives notes the IDs that PDF/UA asks for."""

from itertools import count

from pikepdf import Array, Dictionary, String

from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.objects import string, tree_entries


def name_notes(notes: list[Element], document: Document) -> None:
    if not (unnamed := [it.source for it in notes if not string(it.source.get("/ID"))]):
        return
    root = document.tags.root
    known = {bytes(key): it for key, it in tree_entries(root.get("/IDTree"), "/Names") if isinstance(key, String)}
    taken = {string(it.source.get("/ID")) for it in document.tags.elements}
    free = (it for number in count(1) if (it := f"note-{number}") not in taken and it.encode() not in known)
    for note in unnamed:
        note.ID = String(next(free))
        known[bytes(note.ID)] = note
    names = [it for key in sorted(known) for it in (String(key), known[key])]
    root.IDTree = document.pdf.make_indirect(Dictionary(Names=Array(names)))
