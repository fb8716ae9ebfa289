"""The open files, and which text of each is audited."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lsprotocol import types

from audits.analysis.coverage import unread_styles
from audits.engine.findings import UNCOMPILED, FileResult, FileStatus, Finding
from audits.lsp.project import VerifiedFix
from audits.lsp.unfinished import loose_ends


@dataclass
class Document:
    uri: str
    text: str
    version: int
    finished_text: str  # the last that was saved, or that left nothing more open. Audits see this one
    audited_text: str | None = None  # what `result` is about
    is_saved: bool = True
    result: FileResult | None = None
    shown: list[tuple[Finding, types.Diagnostic]] = field(default_factory=list)
    fixes: dict[str, VerifiedFix | None] = field(default_factory=dict)  # by fingerprint

    def edit(self, text: str, version: int) -> None:
        self.text, self.version, self.is_saved = text, version, False
        if loose_ends(text) <= loose_ends(self.finished_text):
            self.finished_text = text

    def save(self) -> None:
        self.finished_text, self.is_saved = self.text, True

    def broke(self, result: FileResult) -> bool:
        """Whether a scanner or compiler now stops at something that is still being typed."""
        return self.result is not None and _is_read_whole(self.result) and not _is_read_whole(result)

    def shown_at(self, place: types.Range) -> Iterator[tuple[Finding, types.Diagnostic]]:
        """Nothing while the text has moved on from the diagnostics."""
        for finding, diagnostic in self.shown if self.text == self.audited_text else ():
            if diagnostic.range.start <= place.end and place.start <= diagnostic.range.end:
                yield finding, diagnostic


def _is_read_whole(result: FileResult) -> bool:
    return result.status == FileStatus.AUDITED and not any(UNCOMPILED in it for it in unread_styles(result))
