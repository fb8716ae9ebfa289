"""Files that must not be rewritten."""

from pathlib import Path

import pikepdf

from audits.engine.documents.pdf.objects import descendants, dictionary
from audits.engine.documents.pdf.repairs.index import is_index_in_doubt

USAGE_RIGHTS = {"/UR", "/UR3"}
KEEPS_RIGHTS = (
    "This PDF has usage rights for Adobe Reader, which any change cancels. "
    "The studio repairs it once you choose to remove them."
)


def refusal(pdf: pikepdf.Pdf, source: Path | bytes) -> str | None:
    fields = descendants(dictionary(pdf.Root.get("/AcroForm")).get("/Fields"), "/Kids")
    permissions = set(dictionary(pdf.Root.get("/Perms")).keys())
    if permissions - USAGE_RIGHTS or any("/ByteRange" in dictionary(it.get("/V")) for it in fields):
        return "The studio does not repair a signed PDF, since saving it would void the signature."
    if pdf.is_encrypted and not pdf.allow.modify_other:
        return "The studio does not repair this PDF, since its security settings forbid changes."
    if is_index_in_doubt(pdf, source):
        return "The studio does not repair this PDF, since its index is damaged and saving it could lose content."
    return KEEPS_RIGHTS if permissions else None
