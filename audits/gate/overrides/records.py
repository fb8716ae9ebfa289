"""ApprovalRecords.yaml: who let what through, and why."""

from datetime import UTC, datetime
from typing import Any

from audits.analysis.report import Report
from audits.analysis.unread import unread_finding
from audits.engine.findings import FileResult
from audits.gate.in_force import lift_of
from audits.models import Override, Run
from studio.audit_log.trail import ERASED, chain_of


def approval_records(run: Run, report: Report) -> dict[str, dict[str, Any]]:
    """By each file's path: the overrides that its verdict rests on now."""
    project, lift = run.trace.project, lift_of(run)
    applied = project.overrides.filter(number__in=set(report.overrides.values()))
    records = {it.number: _record(it) for it in applied.select_related("requested_by", "approved_by")}
    chain = chain_of(project.tenant)
    # Whoever keeps this file can later tell whether the trail was cut back.
    context = {"run": run.number, "commit": run.commit or None, "trail": {"entries": chain.length, "head": chain.head}}

    def used_by(file: FileResult) -> list[dict[str, Any]]:
        fingerprints = [it.fingerprint for it in (*file.suppressed, unread_finding(file)) if it]
        numbers = sorted({report.overrides[name] for name in fingerprints if name in report.overrides})
        return [records[number] for number in numbers] + ([_record(lift)] if lift else [])

    return {file.path: context | {"overrides": used_by(file)} for file in report.files}


def _record(override: Override) -> dict[str, Any]:
    return {
        "override": override.number,
        "overrideBy": override.requester,
        "role": override.requester_role or None,
        "reason": override.reason,
        "date": _moment(override.requested_at),
        "scope": override.scope,
        "ruleId": override.rule_id or None,
        "falseAlarm": override.is_false_alarm,
        "riskAccepted": override.risk_accepted,
        "linkedIssue": override.linked_issue or None,
        "expiresAt": _moment(override.expires_at),
        "firstApprovedBy": override.first_approver,
        "firstApprovedAt": _moment(override.first_approved_at),
        "reviewedBy": str(override.approved_by or ERASED),
        "approvedAt": _moment(override.approved_at),
    }


def _moment(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat(timespec="seconds") if moment else None
