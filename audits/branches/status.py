from collections import defaultdict

from audits.engine.findings import FileStatus
from audits.models import Branch, Run, Status
from audits.runs.standing import MERGEABLE, standing_of

HELD = "held"


def status_of(branch: Branch) -> str:
    """Its latest run's, unless that passed only because it left out a file that blocks or failed."""
    latest = standing_of(branch.latest_run)
    if latest.held_because:
        return HELD
    if latest.status not in MERGEABLE or branch.latest_run.covers_all_files:
        return latest.status
    once_blocking: dict[int, set[str]] = defaultdict(set)
    earlier = branch.findings.filter(finding__blocks=True).exclude(finding__run=branch.latest_run)
    for run_key, fingerprint in earlier.values_list("finding__run", "fingerprint"):
        once_blocking[run_key].add(fingerprint)
    for run in Run.objects.filter(pk__in=once_blocking).select_related("trace__project"):
        if not once_blocking[run.pk].isdisjoint(standing_of(run).ruling.blocking):
            return Status.BLOCKED
    return Status.INCOMPLETE if branch.files.filter(status=FileStatus.FAILED).exists() else latest.status
