"""Asking for an override."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from audits.analysis.decisions import Mark, mark_of
from audits.gate.overrides.creation import create_override
from audits.gate.overrides.deciding import approve_if_allowed
from audits.gate.ruling import findings_now
from audits.gate.standing import standing_of
from audits.models import FindingKind, Override, Run, Scope, StoredFinding
from audits.models.overrides import STANDING_SCOPES
from audits.shared.lookup import get_findings
from studio.projects.access import Actor, lock_project, require_role
from studio.projects.models import Project, Role


class OverrideRequest(NamedTuple):
    reason: str
    scope: str = Scope.FINDING
    is_false_alarm: bool = False
    risk_accepted: bool = False
    linked_issue: str = ""
    expires_at: datetime | None = None
    retries_when_approved: bool = False


@transaction.atomic
def request_override(
    actor: Actor,
    run: Run,
    request: OverrideRequest,
    finding: StoredFinding | None = None,
    may_approve: bool = True,
    path: str = "",
) -> Override:
    """It covers findings and unread files of this run, never any other. An approver's own request needs no queue."""
    project = run.trace.project
    require_role(actor, project, Role.ADMIN if request.scope == Scope.GATE else Role.DEVELOPER)
    lock_project(project)
    about = {}
    if request.scope in (Scope.FINDING, Scope.MODULE):
        if finding is None:
            raise ValidationError("Choose a finding to override.")
        about = {"rule_id": finding.rule_id, "module_id": finding.file.module_id}
    marks = _marks(run, request.scope, finding, path)
    return file_request(actor, project, request, marks, may_approve, trace=run.trace, folder=run.folder, **about)


def file_request(
    actor: Actor, project: Project, request: OverrideRequest, marks: list[Mark], may_approve: bool = True, **about: Any
) -> Override:
    """Creates the request, or returns an identical earlier one. The caller holds the project's lock.

    Without `may_approve`, even an approver's request waits: their token was not given that power.
    """
    if not request.reason.strip():
        raise ValidationError("Give a reason.")
    if not (request.is_false_alarm or request.risk_accepted):
        raise ValidationError("Accept the risk, or say that it is a false alarm.")
    if request.expires_at and request.expires_at <= timezone.now():
        raise ValidationError("The expiry must lie in the future.")
    alike = Override.objects.filter(project=project, scope=request.scope, expires_at=request.expires_at)
    if request.scope not in (*STANDING_SCOPES, Scope.FILE):
        alike = alike.filter(trace=about["trace"])
    else:
        alike = alike.filter(folder=about["folder"])
    for override in (alike.in_force() | alike.waiting()).filter(reason=request.reason):
        if override.covered == marks:
            return override
    override = create_override(actor, project, marks, **request._asdict(), **about)
    return approve_if_allowed(actor, override) if may_approve else override


def _marks(run: Run, scope: str, finding: StoredFinding | None, path: str) -> list[Mark]:
    if scope == Scope.GATE:
        if run.trace.production_environment():
            raise ValidationError("The gate of a production trace cannot be bypassed. Override its findings instead.")
        if run.cancelled_by:
            raise ValidationError("The gate of a cancelled run cannot be bypassed. Retry it first.")
        return []
    ruling = standing_of(run).ruling
    if scope == Scope.FILE:
        if path not in ruling.unread:
            raise ValidationError("Name a file that could not be audited. It may be covered already.")
        return [ruling.unread[path]]
    findings = findings_now(run, ruling, FindingKind.VIOLATION).select_related("file").order_by("number")
    if finding and scope == Scope.FINDING:
        chosen = list(findings.filter(pk=finding.pk))
    elif finding and scope == Scope.MODULE:
        chosen = list(findings.filter(rule_id=finding.rule_id, file__module_id=finding.file.module_id))
    else:
        chosen = [it for it in findings if it.fingerprint in ruling.blocking]
    marks = [mark_of(it.file.path, it.file.digest, it.details) for it in chosen]
    if scope == Scope.TRACE:
        marks += ruling.unread.values()
    if not marks:
        raise ValidationError("There is nothing here to override. It may be covered already.")
    return marks


@transaction.atomic
def override_all(
    actor: Actor, run: Run, numbers: Collection[int], request: OverrideRequest, may_approve: bool = True
) -> Override:
    """One override, which holds in this trace only."""
    project = run.trace.project
    require_role(actor, project, Role.DEVELOPER)
    lock_project(project)
    counting = findings_now(run, standing_of(run).ruling, FindingKind.VIOLATION)
    findings = get_findings(counting, numbers, "do not count against this run, or are covered already")
    marks = [mark_of(it.file.path, it.file.digest, it.details) for it in findings]
    request = request._replace(scope=Scope.CHOSEN)
    return file_request(actor, project, request, marks, may_approve=may_approve, trace=run.trace)
