"""What a worker does with a verification that it has claimed."""

from collections.abc import Sequence

from audits.engine.fixes.outcome import Repair
from audits.gate.ruling import findings_now, ruling_of
from audits.models import FindingKind
from audits.repairs.locking import locked
from audits.repairs.models import Decision, ProposedFix, Review, Verification
from audits.repairs.reviewing.engine import Engine
from audits.repairs.reviewing.proposals import earlier_decisions, store_first_proposals, store_regenerated
from audits.repairs.reviewing.results import store_outcome
from audits.runs.execute import engine_request
from studio.files.errors import UploadRefused
from studio.jobs.lease import Lease


def verify(lease: Lease[Verification]) -> None:
    try:
        with engine_request(lease.job.review.run) as request:
            _verify(lease, Engine(lease.job.review.run, request))
    except UploadRefused as error:  # the worker's disk is full, say
        lease.fail(str(error))


def _verify(lease: Lease[Verification], engine: Engine) -> None:
    review = lease.job.review
    trial = None if review.fixes.exists() else _propose_all(lease, engine)
    revision, fixes = _decisions(review)
    while due := [fix for fix in fixes if fix.decision == Decision.REGENERATING]:
        trial = engine.repair([fix.finding for fix in due], _passed_over(fixes), pictures=True)
        store_regenerated(lease, due, trial)
        revision, fixes = _decisions(review)

    accepted = [fix for fix in fixes if fix.decision == Decision.ACCEPTED]
    if not accepted:
        repair = None
    elif trial and _applies_exactly(trial, accepted):
        repair = trial
    else:
        answered = [fix for fix in accepted if fix.grade == "input"]
        # Pictures are slow. Only new wording can change one, and an image's description does not show.
        pictures = any(not (fix.applied or fix.describes_image) for fix in answered)
        repair = engine.repair([fix.finding for fix in accepted], _passed_over(fixes), pictures, answered)
    store_outcome(lease, revision, accepted, repair)


def _propose_all(lease: Lease[Verification], engine: Engine) -> Repair:
    """Tries every complete fix, so that a reviewer sees what each would do before deciding."""
    run = lease.job.review.run
    failing_now = findings_now(run, ruling_of(run), FindingKind.VIOLATION)
    violations = (run.findings.filter(kind=FindingKind.VIOLATION) | failing_now).select_related("file")
    findings = [it for it in violations if engine.mode_for(it) != "off"]
    earlier = earlier_decisions(run, findings)
    passed_over = _passed_over(list(earlier.values()))
    trial = engine.repair(findings, passed_over, pictures=True, previews=True)
    store_first_proposals(lease, findings, trial, earlier, engine.mode_for)
    return trial


def _decisions(review: Review) -> tuple[int, list[ProposedFix]]:
    with locked(review.run.trace):
        review.refresh_from_db(fields=["revision"])
        return review.revision, list(review.fixes.select_related("finding__file"))


def _applies_exactly(trial: Repair, accepted: Sequence[ProposedFix]) -> bool:
    applied = {proposal.fingerprint for proposal in trial.proposals if proposal.applied}
    return applied == {fix.finding.fingerprint for fix in accepted}


def _passed_over(fixes: Sequence[ProposedFix]) -> dict[str, int]:
    return {fix.finding.fingerprint: fix.passed_over for fix in fixes if fix.passed_over}
