"""Whether a release may go. Only a finished run of exactly its files can say yes."""

from typing import NamedTuple

from django.db.models import Q

from audits.engine.findings import FileStatus
from audits.models import Release, ReleaseState, Run, Status
from audits.policies.sources import kept_sources, policy_from
from audits.runs.standing import standing_of


class Outcome(NamedTuple):
    state: ReleaseState
    reason: str
    run: Run | None = None


def outcome_for(release: Release) -> Outcome:
    same_files = Q(targets_digest=release.files_digest) | Q(inputs_digest=release.files_digest)
    runs = list(Run.objects.filter(same_files, trace__project=release.project).order_by("-pk"))
    if not runs:
        return Outcome(ReleaseState.PENDING, "No run has audited exactly these files.")
    run = next((it for it in runs if not it.quick and _is_judged_alike(it, release.environment)), None)
    if run is None:
        return Outcome(ReleaseState.PENDING, f"These files need a full audit in the environment {release.environment}.")
    if not run.has_ended:
        return Outcome(ReleaseState.PENDING, f"{run} has not ended.", run)

    standing = standing_of(run)
    is_lifted = standing.lift is not None and not release.project.is_production(release.environment)
    if standing.held_because:
        return Outcome(ReleaseState.BLOCKED, f"{run} is held. {standing.held_because}", run)
    if standing.ruling.status == Status.BLOCKED and not is_lifted:
        return Outcome(ReleaseState.BLOCKED, f"{run} is blocked: {standing.summary}.", run)
    # Not even a lifted gate approves what was not audited.
    if any(ground.status == Status.INCOMPLETE for ground in standing.ruling.grounds):
        return Outcome(ReleaseState.INCOMPLETE, f"{run} is incomplete: {standing.summary}.", run)
    if run.files.filter(status=FileStatus.PARTIAL).exists() and release.signed_off_run != run:
        return Outcome(ReleaseState.UNSIGNED, f"{run} audited some files only in part, so a person must sign off.", run)
    verdict = "rests on an override" if standing.status == Status.OVERRIDE else standing.status
    return Outcome(ReleaseState.APPROVED, f"{run} {verdict}: {standing.summary}.", run)


def _is_judged_alike(run: Run, environment: str) -> bool:
    """A pass under a laxer environment's rules says nothing about this one."""
    sources = kept_sources(run)
    return policy_from(sources, run.environment) == policy_from(sources, environment)
