from collections import defaultdict

from django.db.models import Q

from audits.engine.findings import FileStatus
from audits.gate.standing import MERGEABLE, standing_of
from audits.models import Branch, Run, Status

HELD = "held"


def status_of(branch: Branch) -> str:
    """Its latest run's, unless that passed only because it left out a file that blocks or failed."""
    latest = standing_of(branch.latest_run)
    if latest.held_because:
        return HELD
    if latest.status not in MERGEABLE or branch.latest_run.covers_all_files:
        return latest.status
    suspects: dict[int, set[str]] = defaultdict(set)
    # What an override covered at the time blocks once that ends.
    overridden = branch.project.overrides.filter(applied_to__isnull=False).values("applied_to")
    earlier = branch.findings.filter(Q(finding__blocks=True) | Q(finding__run__in=overridden)).exclude(
        finding__run=branch.latest_run
    )
    for run_key, fingerprint in earlier.values_list("finding__run", "fingerprint"):
        suspects[run_key].add(fingerprint)
    for run in Run.objects.filter(pk__in=suspects).select_related("trace__project"):
        if not suspects[run.pk].isdisjoint(standing_of(run).ruling.blocking):
            return Status.BLOCKED
    return Status.INCOMPLETE if branch.files.filter(status=FileStatus.FAILED).exists() else latest.status
