"""Writes a run's result: all of it in one transaction, or none."""

from collections import Counter
from typing import Any

import msgspec

from audits.analysis.gate import blocks, counted
from audits.analysis.report import Report
from audits.engine.findings import FileResult, Finding, Severity
from audits.models import AuditedFile, FindingKind, Run, StoredFinding
from audits.reports import json_report
from audits.runs.signals import run_finished
from studio.files.blobs import store_blobs
from studio.files.models import Blob
from studio.jobs.lease import Lease

BATCH_SIZE = 500


def store_result(lease: Lease[Run], report: Report, pictures: dict[str, bytes]) -> None:
    run = lease.job
    report_blob, *picture_blobs = store_blobs(
        run.trace.project.tenant, [json_report.render(report).encode(), *pictures.values()]
    )
    sources = dict(run.inputs.values_list("path", "blob_id"))
    files = [_file_row(run, result, sources.get(result.path)) for result in report.files]
    findings = _finding_rows(run, files, report.files, dict(zip(pictures, picture_blobs, strict=True)))
    counts = Counter(finding.severity for result in report.files for finding in result.violations)
    with lease.finishing(
        status=report.status.value,
        reasons=report.reasons,
        score=report.overall_score.score,
        grade=report.overall_score.grade or "",
        files_done=run.files_total,
        report=report_blob,
        **{severity.value: counts[severity] for severity in Severity},
    ):
        AuditedFile.objects.bulk_create(files, batch_size=BATCH_SIZE)
        StoredFinding.objects.bulk_create(findings, batch_size=BATCH_SIZE)
        _record_outcome(run, len(files))
        run_finished.send(Run, run=run, report=report)


def _file_row(run: Run, result: FileResult, source_id: int | None) -> AuditedFile:
    return AuditedFile(
        run=run,
        path=result.path,
        module_id=result.module_id,
        ui_type=result.ui_type,
        status=result.status.value,
        error=_storable(result.error or ""),
        score=result.score,
        grade=result.grade or "",
        violations=len(result.violations),
        not_checked=_storable(msgspec.to_builtins(result.not_checked)),
        source_id=source_id,
    )


def _finding_rows(
    run: Run, files: list[AuditedFile], results: list[FileResult], pictures: dict[str, Blob]
) -> list[StoredFinding]:
    found = [
        (kind, file, finding)
        for file, result in zip(files, results, strict=True)
        for kind, findings in (
            (FindingKind.VIOLATION, result.violations),
            (FindingKind.NEEDS_REVIEW, result.needs_review),
            (FindingKind.SUPPRESSED, result.suppressed),
        )
        for finding in findings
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
            blocks=kind == FindingKind.VIOLATION and blocks(finding),
            fingerprint=finding.fingerprint,
            line=finding.line,
            data=_storable(msgspec.to_builtins(finding)),
            picture=pictures.get(finding.fingerprint),
        )
        for number, (kind, file, finding) in enumerate(sorted(found, key=_reading_order), start=1)
    ]


def _reading_order(entry: tuple[FindingKind, AuditedFile, Finding]) -> tuple[int, int, str, str, int, int]:
    kind, file, finding = entry
    rank = list(FindingKind).index(kind), list(Severity).index(finding.severity)
    return (*rank, finding.rule_id, file.path, finding.line or 0, finding.column or 0)


def _storable(value: Any) -> Any:
    """PostgreSQL takes no NUL character in text or JSON, and a page's script can put one in an attribute."""
    if isinstance(value, str):
        return value.replace("\0", "\N{REPLACEMENT CHARACTER}")
    if isinstance(value, list):
        return [_storable(item) for item in value]
    if isinstance(value, dict):
        return {key: _storable(item) for key, item in value.items()}
    return value


def _record_outcome(run: Run, file_count: int) -> None:
    summary = f"Run {run.number} has {counted(run.violations, 'finding')} in {counted(file_count, 'file')}."
    run.record("A11yLintResultsGenerated", summary, violations=run.violations, score=run.score)
    name = "AccessibilityCheckPassed" if run.allows_merge else "AccessibilityCheckFailed"
    run.record(name, f"Run {run.number} {run.status}: {', '.join(run.reasons)}.", status=run.status)
