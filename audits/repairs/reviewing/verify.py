"""What a worker does with a verification that it has claimed."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from audits.engine.fixes.outcome import Repair, RepairRequest
from audits.models import FindingKind, StoredFinding
from audits.repairs.locking import locked
from audits.repairs.models import Decision, Palette, ProposedFix, Review, Verification
from audits.repairs.reviewing.proposals import earlier_decisions, store_first_proposals, store_regenerated
from audits.repairs.reviewing.results import store_outcome
from audits.runs.execute import SILENCE_LIMIT_SECONDS, engine_request
from audits.runs.judging import policy_of
from studio.files.errors import UploadRefused
from studio.jobs.child import Children
from studio.jobs.lease import Lease

repairers = Children("audits.repairs.engine_child")


class Engine:
    """The repair engine, set up as for the run's own audit."""

    def __init__(self, review: Review, request: dict[str, Any]) -> None:
        policy = policy_of(review.run)
        self.modes: dict[str, dict[str, str]] = {path: dict(policy.rules_for(path).fixes) for path in request["paths"]}
        self._request = request
        self._options = request["options"]
        if palette := Palette.objects.filter(project=review.run.trace.project).first():
            self._options = replace(
                self._options, design_tokens=palette.design_tokens, substitutions=palette.substitutions
            )

    def mode_for(self, finding: StoredFinding) -> str | None:
        return self.modes.get(finding.file.path, {}).get(finding.rule_id)

    def repair(self, only: list[str], passed_over: dict[str, int], answers: dict[str, str], pictures: bool) -> Repair:
        asked = RepairRequest(only=only, answers=answers, passed_over=passed_over, modes_by_path=self.modes)
        request = self._request | {"options": replace(self._options, pictures=pictures), "repair": asked}
        return msgspec.convert(repairers.call(request, lambda _: None, SILENCE_LIMIT_SECONDS), Repair)


def verify(lease: Lease[Verification]) -> None:
    try:
        with engine_request(lease.job.review.run) as request:
            _verify(lease, Engine(lease.job.review, request))
    except UploadRefused as error:  # the worker's disk is full, say
        lease.fail(str(error))


def _verify(lease: Lease[Verification], engine: Engine) -> None:
    review = lease.job.review
    trial = None if review.fixes.exists() else _propose_all(lease, engine)
    revision, fixes = _decisions(review)
    while due := [fix for fix in fixes if fix.decision == Decision.REGENERATING]:
        trial = engine.repair(_fingerprints(due), _passed_over(fixes), {}, pictures=True)
        store_regenerated(lease, due, trial)
        revision, fixes = _decisions(review)

    accepted = [fix for fix in fixes if fix.decision == Decision.ACCEPTED]
    if not accepted:
        repair = None
    elif trial and {it.fingerprint for it in trial.proposals if it.applied} == set(_fingerprints(accepted)):
        repair = trial
    else:
        answered = [fix for fix in accepted if fix.grade == "input"]
        # Pictures are slow. Only new wording can change one, and an image's description does not show.
        pictures = any(not (fix.verified or fix.describes_image) for fix in answered)
        answers = {fix.finding.fingerprint: fix.answer for fix in answered}
        repair = engine.repair(_fingerprints(accepted), _passed_over(fixes), answers, pictures)
    store_outcome(lease, revision, accepted, repair)


def _propose_all(lease: Lease[Verification], engine: Engine) -> Repair:
    """Tries every complete fix, so that a reviewer sees what each would do before deciding."""
    run = lease.job.review.run
    violations = run.findings.filter(kind=FindingKind.VIOLATION).select_related("file")
    findings = [it for it in violations if engine.mode_for(it) != "off"]
    earlier = earlier_decisions(run, findings)
    passed_over = _passed_over(list(earlier.values()))
    trial = engine.repair([it.fingerprint for it in findings], passed_over, {}, pictures=True)
    store_first_proposals(lease, findings, trial, earlier, engine.mode_for)
    return trial


def _decisions(review: Review) -> tuple[int, list[ProposedFix]]:
    with locked(review.run.trace):
        review.refresh_from_db(fields=["revision"])
        return review.revision, list(review.fixes.select_related("finding"))


def _fingerprints(fixes: Sequence[ProposedFix]) -> list[str]:
    return [fix.finding.fingerprint for fix in fixes]


def _passed_over(fixes: Sequence[ProposedFix]) -> dict[str, int]:
    return {fix.finding.fingerprint: fix.passed_over for fix in fixes if fix.passed_over}
