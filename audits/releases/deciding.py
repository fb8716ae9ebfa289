"""Whether a release may go. Only a finished run of exactly its files can say yes."""

from typing import NamedTuple

from django.db.models import Q

from audits.engine.config import CONFIG_NAME
from audits.engine.findings import FileStatus
from audits.gate.judging import policy_of
from audits.gate.policy_sources import policy_from, sources_of
from audits.gate.settings_files import trusted_files
from audits.gate.standing import HELD, standing_of
from audits.models import Release, ReleaseState, Run, Status
from audits.releases.coverage import last_that_checked_more, skipped_files


class Outcome(NamedTuple):
    state: ReleaseState
    reason: str
    run: Run | None = None


def outcome_for(release: Release) -> Outcome:
    same_files = Q(targets_digest=release.files_digest) | Q(inputs_digest=release.files_digest)
    runs = list(Run.objects.filter(same_files, trace__project=release.project).order_by("-pk"))
    if not runs:
        return Outcome(ReleaseState.PENDING, "No run has audited exactly these files.")
    # A pass under an older policy, or a laxer environment's, says nothing about this release.
    sources = sources_of(release.project, trusted_files(release.project).get(CONFIG_NAME))
    latest = runs[0]
    runs = [it for it in runs if not it.quick and policy_of(it) == policy_from(sources, release.environment)]
    if not runs:
        needed = f"These files need a full audit under today’s policy, in the environment {release.environment}."
        return Outcome(ReleaseState.PENDING, needed, latest)
    run = runs[0]
    outcome = _outcome_by(run, release)
    # Sending the same files again without their stylesheet mends nothing.
    if outcome.state != ReleaseState.BLOCKED and (fuller := last_that_checked_more(run, runs[1:])):
        by_fuller = _outcome_by(fuller, release)
        if by_fuller.state == ReleaseState.BLOCKED:
            return by_fuller._replace(reason=f"{by_fuller.reason} {_named(run)} came later, but checked less.")
    return outcome


def _named(run: Run) -> str:
    return f"Run {run.number} of {run.trace}"


def _outcome_by(run: Run, release: Release) -> Outcome:
    if not run.has_ended:
        return Outcome(ReleaseState.PENDING, f"{_named(run)} has not ended.", run)

    standing = standing_of(run)
    if release.project.is_production(release.environment):
        standing = standing._replace(lift=None)
    if standing.word == HELD:
        return Outcome(ReleaseState.BLOCKED, f"{_named(run)} is on hold. {standing.reason}", run)
    if standing.word == Status.BLOCKED:
        return Outcome(ReleaseState.BLOCKED, f"{_named(run)} is blocked: {standing.summary}.", run)
    if run.cancelled_by:  # its summary names a person, and the audit trail cannot be erased
        return Outcome(ReleaseState.INCOMPLETE, f"{_named(run)} was cancelled.", run)
    # Not even a lifted gate approves what was not audited. For what was audited in part, a person can sign.
    ruling = standing.ruling
    partial = set(run.files.filter(status=FileStatus.PARTIAL).values_list("path", flat=True))
    if ruling.unread.keys() - partial or (ruling.status == Status.INCOMPLETE and not partial):
        return Outcome(ReleaseState.INCOMPLETE, f"{_named(run)} is incomplete: {standing.summary}.", run)
    if run.targets_digest != release.files_digest and (skipped := skipped_files(run)):
        advice = "Audit it by name, or exclude it in the policy."
        return Outcome(ReleaseState.INCOMPLETE, f"{_named(run)} passed over {skipped[0]}. {advice}", run)
    if any(ruling.files[path].override is None for path in partial):
        if release.signed_off_run != run:
            reason = f"{_named(run)} audited some files only in part, so a person must sign off."
            return Outcome(ReleaseState.UNSIGNED, reason, run)
        return Outcome(ReleaseState.APPROVED, f"{_named(run)} is signed off: {standing.summary}.", run)
    verdict = "rests on an override" if standing.status == Status.OVERRIDE else standing.status
    return Outcome(ReleaseState.APPROVED, f"{_named(run)} {verdict}: {standing.summary}.", run)
