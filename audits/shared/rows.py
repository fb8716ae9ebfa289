"""A report as database rows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from audits.analysis.report import Report
from audits.engine.findings import FileResult, Finding, Severity
from audits.models import AuditedFile, FindingKind, Run, StoredFinding
from studio.files.models import Blob


def severity_counts(report: Report) -> dict[str, int]:
    counts = Counter(finding.severity for result in report.files for finding in result.violations)
    return {severity.value: counts[severity] for severity in Severity}


def findings_by_kind(result: FileResult) -> Iterator[tuple[FindingKind, Finding]]:
    for kind, findings in zip(FindingKind, (result.violations, result.needs_review, result.suppressed), strict=True):
        yield from ((kind, finding) for finding in findings)


def file_row(run: Run, result: FileResult, source_id: int | None) -> AuditedFile:
    return AuditedFile(
        run=run,
        path=result.path,
        module_id=result.module_id,
        ui_type=result.ui_type,
        status=result.status.value,
        error=storable(result.error or ""),
        digest=result.digest,
        unreadable=storable(result.unreadable or ""),
        score=result.score,
        grade=result.grade or "",
        violations=len(result.violations),
        not_checked=storable(msgspec.to_builtins(result.not_checked)),
        source_id=source_id,
    )


def finding_rows(run: Run, files: list[AuditedFile], report: Report, pictures: dict[str, Blob]) -> list[StoredFinding]:
    found = [
        (kind, file, finding)
        for file, result in zip(files, report.files, strict=True)
        for kind, finding in findings_by_kind(result)
    ]
    return [
        StoredFinding(
            run=run,
            file=file,
            number=number,
            kind=kind,
            rule_id=finding.rule_id,
            severity=finding.severity.value,
            confidence=finding.confidence.value,
            blocks=finding.fingerprint in report.blocking,
            change=finding.change or "",
            fingerprint=finding.fingerprint,
            line=finding.line,
            data=storable(msgspec.to_builtins(finding)),
            picture_id=pictures[finding.fingerprint].pk if finding.fingerprint in pictures else None,
        )
        for number, (kind, file, finding) in enumerate(sorted(found, key=_reading_order), start=1)
    ]


def _reading_order(entry: tuple[FindingKind, AuditedFile, Finding]) -> tuple[int, int, str, str, int, int]:
    kind, file, finding = entry
    rank = list(FindingKind).index(kind), list(Severity).index(finding.severity)
    return (*rank, finding.rule_id, file.path, finding.line or 0, finding.column or 0)


def storable(value: Any) -> Any:
    """PostgreSQL takes no NUL character in text or JSON, and a page's script can put one in an attribute."""
    if isinstance(value, str):
        return value.replace("\0", "\N{REPLACEMENT CHARACTER}")
    if isinstance(value, list):
        return [storable(item) for item in value]
    if isinstance(value, dict):
        return {key: storable(item) for key, item in value.items()}
    return value
