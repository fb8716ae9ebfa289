"""Making overrides. The caller holds the project's lock."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
from django.db.models import Max

from audits.analysis.decisions import Mark, mark_of
from audits.analysis.report import Report
from audits.engine.findings import FileResult, Finding
from audits.gate.origins import Origins
from audits.gate.overrides.events import announce
from audits.models import Override, Run, Scope
from studio.projects.access import Actor, role_of
from studio.projects.models import Project, User

COMMENT = "a comment in the source"


def create_override(actor: Actor | None, project: Project, marks: Iterable[Mark], **fields: Any) -> Override:
    override = project.overrides.create(
        number=(project.overrides.aggregate(last=Max("number"))["last"] or 0) + 1,
        marks=msgspec.to_builtins(list(marks)),
        requested_by=actor if isinstance(actor, User) else None,
        requested_through="" if isinstance(actor, User) else str(actor or COMMENT),
        requester_role=(actor and role_of(actor, project)) or "",
        **fields,
    )
    announce(override, actor, "OverrideRequested", "requested", override.reason)
    return override


def request_overrides_for_comments(run: Run, report: Report) -> None:
    """Requests one override for each rule and reason in a file's comments, unless it was requested before."""
    if not report.refused_comments:
        return
    project, origins = run.trace.project, Origins(run)
    asked = {
        (mark.fingerprint, mark.twins, override.reason)
        for override in project.overrides.filter(requested_through=COMMENT)
        for mark in override.covered
        if not origins.foreign(override.folder, [mark.path])
    }
    for file in report.files:
        for (rule_id, reason), findings in _by_comment(file, report.refused_comments).items():
            marks = [mark_of(file.path, file.digest, it) for it in findings]
            if any((mark.fingerprint, mark.twins, reason) not in asked for mark in marks):
                scope = Scope.FINDING if len(marks) == 1 else Scope.MODULE
                details = {"rule_id": rule_id, "module_id": file.module_id, "reason": reason, "risk_accepted": True}
                create_override(None, project, marks, trace=run.trace, folder=run.folder, scope=scope, **details)


def _by_comment(file: FileResult, reasons: dict[str, str]) -> dict[tuple[str, str], list[Finding]]:
    groups: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in file.violations:
        if finding.fingerprint in reasons:
            groups[finding.rule_id, reasons[finding.fingerprint].replace("\0", "")].append(finding)
    return groups
