"""An audit, with what repairing needs to know beside it."""

from audits.engine.documents.model import DocumentFix, Reading
from audits.engine.edits.model import Fix
from audits.engine.findings import Audit, FileResult


class Survey(Audit, kw_only=True):
    fixes: dict[str, list[Fix]] = {}  # by fingerprint, best first
    document_fixes: dict[str, DocumentFix] = {}
    offsets: dict[str, int] = {}  # of each markup finding's element
    sources: dict[str, set[str]] = {}  # for each file, those whose content its findings depend on
    portraits: dict[tuple[str, int], bytes] = {}  # see AuditOptions

    def add_document(self, reading: Reading) -> None:
        self.files.append(reading.result)
        self.pictures |= reading.pictures
        self.document_fixes |= reading.fixes
        self.sources[reading.result.path] = {reading.result.path}

    def reading_of(self, document: FileResult) -> Reading:
        """Without its pictures."""
        names = self.document_fixes.keys() & {it.fingerprint for it in document.violations}
        return Reading(result=document, fixes={it: self.document_fixes[it] for it in names})

    def updated(self, newer: "Survey") -> "Survey":
        """With `newer` speaking for the files that it has."""
        results = {file.path: file for file in newer.files}
        stale = {it.fingerprint for file in self.files if file.path in results for it in file.violations}
        return Survey(
            files=list(({file.path: file for file in self.files} | results).values()),
            fixes={name: it for name, it in self.fixes.items() if name not in stale} | newer.fixes,
            document_fixes={name: it for name, it in self.document_fixes.items() if name not in stale}
            | newer.document_fixes,
            offsets=self.offsets | newer.offsets,
            sources=self.sources | newer.sources,
        )

    def as_audit(self) -> Audit:
        return Audit(files=self.files, pictures=self.pictures, views=self.views)
