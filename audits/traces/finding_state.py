"""A stored finding with its current kind, override and owner."""

from collections.abc import Iterable
from typing import NamedTuple

from audits.gate.ruling import Ruling
from audits.models import Assignment, Override, Run, StoredFinding


class Shown(NamedTuple):
    finding: StoredFinding
    kind: str
    blocked_by: str | None
    suppressed_because: str | None
    override: int | None  # the number of the one that covers it
    requested: Override | None
    assignment: Assignment | None


def as_shown(run: Run, ruling: Ruling, findings: Iterable[StoredFinding]) -> list[Shown]:
    findings, project = list(findings), run.trace.project
    assignments = project.assignments.filter(folder=run.folder, fingerprint__in=[it.fingerprint for it in findings])
    owners = {it.fingerprint: it for it in assignments.select_related("owner")}
    waiting = Override.objects.filter(trace=run.trace).waiting().select_related("project__tenant")
    requests = {mark.fingerprint: override for override in waiting for mark in override.covered}

    def shown(finding: StoredFinding) -> Shown:
        name = finding.fingerprint
        kind, reason = ruling.moved.get(name, (finding.kind, finding.data.get("suppressedBecause")))
        return Shown(
            finding=finding,
            kind=kind,
            blocked_by=ruling.blocking.get(name),
            suppressed_because=reason,
            override=ruling.overrides.get(name),
            requested=requests.get(name),
            assignment=owners.get(name),
        )

    return [shown(finding) for finding in findings]
