"""Writes a run's result: all of it in one transaction, or none."""

from collections.abc import Mapping
from typing import Any

import msgspec

from audits.analysis.earlier_report import known_files
from audits.analysis.report import Report
from audits.captures.models import StoredView
from audits.captures.storing import view_rows
from audits.engine.findings import PageView
from audits.gate.baselines.pinning import note_fixes
from audits.gate.branches.advancing import advance_branch
from audits.gate.branches.standing import rejudge_files_of
from audits.gate.in_force import decisions_on, digest_of
from audits.gate.judging import Evidence, judge_evidence
from audits.gate.listing import relist
from audits.gate.overrides.creation import request_overrides_for_comments
from audits.models import AuditedFile, Override, Run, StoredFinding
from audits.reports import json_report
from audits.shared.rows import file_row, finding_rows, severity_counts
from audits.signals import gate_changed, run_finished
from studio.files.blobs import store_blobs
from studio.files.models import Blob
from studio.jobs.lease import Lease
from studio.phrases import counted
from studio.projects.access import lock_project

BATCH_SIZE = 500


def store_result(
    lease: Lease[Run],
    evidence: Evidence,
    pictures: dict[str, bytes],
    views: dict[str, PageView] | None = None,
    stored_pictures: Mapping[str, int] | None = None,
) -> None:
    """`stored_pictures` are those that have a blob already: its id, by fingerprint."""
    run, project = lease.job, lease.job.trace.project
    decisions = decisions_on(run)
    report = judge_evidence(run, evidence, decisions)
    report_json = json_report.render(report).encode()
    report_blob, evidence_blob, *picture_blobs = store_blobs(
        project.tenant, [report_json, msgspec.json.encode(evidence), *pictures.values()]
    )
    known = {it.path: it for it in known_files(report)}
    sources = dict(run.inputs.values_list("path", "blob_id"))
    files = [file_row(run, result, sources.get(result.path)) for result in report.files]
    blobs = {name: Blob(pk=blob_id) for name, blob_id in (stored_pictures or {}).items()}
    findings = finding_rows(run, files, report, blobs | dict(zip(pictures, picture_blobs, strict=True)))
    stored_views = view_rows(project.tenant, files, views or {})
    with lease.finishing(
        status=report.status.value,
        reasons=report.reasons,
        score=report.overall_score.score,
        grade=report.overall_score.grade or "",
        coverage=report.coverage.summary,
        files_done=run.files_total,
        report=report_blob,
        evidence=evidence_blob,
        decisions_digest=digest_of(decisions),
        **severity_counts(report),
    ):
        AuditedFile.objects.bulk_create(files, batch_size=BATCH_SIZE)
        StoredFinding.objects.bulk_create(findings, batch_size=BATCH_SIZE)
        StoredView.objects.bulk_create(stored_views)
        lock_project(project)
        note_fixes(run, evidence.baseline, known.values())
        if run.moves_branch:
            advance_branch(run, report, known, files, findings)
        _record_outcome(run, files)
        _settle_trace(run, report)
        run_finished.send(Run, run=run, report=report)
        if digest_of(decisions_on(run)) != digest_of(decisions):  # someone decided while it was being judged
            rejudge_files_of(run)
        relist(run.trace)
        gate_changed.send(Run, project=project)


def _settle_trace(run: Run, report: Report) -> None:
    for override in Override.objects.filter(project=run.trace.project, number__in=set(report.overrides.values())):
        override.applied_to.add(run)
    request_overrides_for_comments(run, report)


def _record_outcome(run: Run, files: list[AuditedFile]) -> None:
    module: dict[str, Any] = {"moduleId": files[0].module_id, "uiType": files[0].ui_type} if len(files) == 1 else {}
    summary = f"Run {run.number} has {counted(run.violations, 'finding')} in {counted(len(files), 'file')}."
    run.record("A11yLintResultsGenerated", summary, violations=run.violations, score=run.score, **module)
    name = "AccessibilityCheckPassed" if run.allows_merge else "AccessibilityCheckFailed"
    run.record(name, f"Run {run.number} {run.status}: {', '.join(run.reasons)}.", status=run.status, **module)
