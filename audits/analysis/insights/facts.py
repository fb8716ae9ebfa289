"""An audited file, reduced to what the analysis needs. A studio keeps one of these for each current file."""

from collections.abc import Collection, Iterable

import msgspec

from audits.analysis.score import POINTS
from audits.engine.findings import (
    Confidence,
    DocumentFacts,
    FileResult,
    FileStatus,
    FixGrade,
    Record,
    Severity,
)

SEVERITY_NAMES = [severity.value for severity in Severity]
CONFIDENCE_WEIGHT = {Confidence.HIGH: 1.0, Confidence.MEDIUM: 0.7, Confidence.LOW: 0.3}


class Fault(Record, kw_only=True, omit_defaults=True, gc=False):
    """The findings of one file that the analysis cannot tell apart."""

    rule_id: str
    severity: Severity
    confidence: Confidence
    count: int
    fingerprints: list[str]
    wcag: tuple[str, ...] = ()
    fix: FixGrade | None = None
    token: str | None = None
    inherited_from: str | None = None
    element: str = ""  # which inherited thing it is
    reaches: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        return POINTS[self.severity][self.confidence] * self.count


class Scope(msgspec.Struct, kw_only=True, frozen=True, cache_hash=True, omit_defaults=True):
    """All that decides which rules a file was checked for. Many files have the same."""

    ui_type: str
    severities: frozenset[Severity]  # those that its profile reports; none, if the file failed
    standard: str | None = None  # needed only to tell apart the files of different runs
    whole_page: bool = False
    unreadable: bool = False
    skipped: frozenset[str] = frozenset()


class FileFacts(Record, kw_only=True, omit_defaults=True, gc=False):
    path: str
    module_id: str
    scope: Scope
    status: FileStatus = FileStatus.AUDITED
    error: str | None = None
    score: int | None = None
    faults: list[Fault] = []
    uses: list[str] = []
    document: DocumentFacts | None = None

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    def counts(self) -> dict[str, int | None]:
        """By severity. None where the file failed, or its profile left that severity out."""
        counts: dict[str, int | None] = {it: 0 if it in self.scope.severities else None for it in SEVERITY_NAMES}
        for fault in self.faults:
            counts[fault.severity] = (counts[fault.severity] or 0) + fault.count
        return counts


def facts_of(file: FileResult, reported: Collection[Severity], standard: str | None = None) -> FileFacts:
    faults: dict[tuple[object, ...], Fault] = {}
    for it in file.violations:
        element = it.element_digest if it.inherited_from else ""
        token = None if file.document else it.cause  # two documents in the same colours still share nothing
        wcag, reaches = tuple(it.wcag), tuple(it.reaches)
        key = (it.rule_id, it.severity, it.confidence, wcag, it.fix, token, it.inherited_from, element, reaches)
        if key not in faults:
            faults[key] = Fault(
                rule_id=it.rule_id,
                severity=it.severity,
                confidence=it.confidence,
                count=0,
                fingerprints=[],
                wcag=wcag,
                fix=it.fix,
                token=token,
                inherited_from=it.inherited_from,
                element=element,
                reaches=reaches,
            )
        faults[key].count += 1
        faults[key].fingerprints.append(it.fingerprint)
    scope = Scope(
        ui_type=file.ui_type,
        severities=frozenset(() if file.status == FileStatus.FAILED else reported),
        standard=standard,
        whole_page=file.whole_page,
        unreadable=bool(file.unreadable),
        skipped=frozenset(entry.check for entry in file.not_checked),
    )
    return FileFacts(
        path=file.path,
        module_id=file.module_id,
        scope=scope,
        status=file.status,
        error=file.error,
        score=file.score,
        faults=list(faults.values()),
        uses=file.uses,
        document=file.document,
    )


def worst_severity(faults: Iterable[Fault]) -> Severity:
    present = {fault.severity for fault in faults}
    return next(severity for severity in Severity if severity in present)
