"""Stores what the engine proposes."""

from collections.abc import Callable, Iterable, Sequence

import msgspec

from audits.engine.fixes.outcome import Proposal, Repair, gaps_in
from audits.models import Run, StoredFinding
from audits.repairs.locking import locked
from audits.repairs.models import Decision, FixMode, ProposedFix, Review, Verification
from audits.repairs.planning.plans import issue_plans
from audits.repairs.planning.retries import mark_unfixable
from audits.reports.question_workbook import PNG
from audits.shared.rows import storable
from studio.files.blobs import store_blobs
from studio.files.models import Blob
from studio.jobs.lease import Lease
from studio.phrases import counted

NON_TEXT_CONTENT = "1.1.1"
FAILED_BY_A_PERSON = "Someone checked this, and found that it fails."
NOT_FOUND_AGAIN = "This finding did not show when the file was audited again, so the studio has no edit for it."


def earlier_decisions(run: Run, findings: Iterable[StoredFinding]) -> dict[str, ProposedFix]:
    """What people decided in the trace's previous review, about elements that have not changed since."""
    earlier = Review.objects.filter(run__trace=run.trace, run__number__lt=run.number, fixes__isnull=False)
    previous = earlier.order_by("run__number").last()
    if previous is None:
        return {}
    elements = {finding.fingerprint: _element_of(finding) for finding in findings}
    decided = previous.fixes.exclude(decided_by="", typed="").select_related("finding")
    return {
        fix.finding.fingerprint: fix
        for fix in decided
        if elements.get(fix.finding.fingerprint) == _element_of(fix.finding)
    }


def _element_of(finding: StoredFinding) -> tuple[str, int]:
    """With the number of like elements: when one of them is fixed, the next takes over its fingerprint."""
    return finding.details.element_digest, finding.details.twins


def store_first_proposals(
    lease: Lease[Verification],
    findings: Sequence[StoredFinding],
    trial: Repair,
    earlier: dict[str, ProposedFix],
    mode_for: Callable[[StoredFinding], str | None],
) -> None:
    review = lease.job.review
    proposals = {proposal.fingerprint: proposal for proposal in trial.proposals}
    pictures = stored_pictures(review, trial)
    blobs = store_blobs(review.run.trace.project.tenant, trial.previews.values())
    previews, fixes = dict(zip(trial.previews, blobs, strict=True)), []
    for finding in findings:
        fix = ProposedFix(review=review, finding=finding, number=finding.number)
        proposal = proposals.get(finding.fingerprint)
        take(fix, proposal, pictures)
        if preview := previews.get(finding.fingerprint):
            fix.preview, fix.preview_is_svg = preview, not trial.previews[finding.fingerprint].startswith(PNG)
        if review.fix_mode == FixMode.FE_SUPPORT:
            fix.decision = Decision.PLANNED
        elif review.fix_mode == FixMode.AUTO and proposal and proposal.applied:
            fix.decision = Decision.OPEN if mode_for(finding) == "suggest" else Decision.ACCEPTED
        if before := earlier.get(finding.fingerprint):
            _carry_over(before, fix)
        fixes.append(fix)
    with lease.writing(), locked(review.run.trace):
        ProposedFix.objects.bulk_create(fixes, batch_size=500)
        edits = sum(fix.grade != "plan" for fix in fixes)
        message = f"The studio has a fix for {edits} of {counted(len(fixes), 'finding')}."
        review.run.record("FixesProposed", message, fixes=edits, fixMode=review.fix_mode)
        issue_plans(review)
        mark_unfixable(review.run)


def store_regenerated(lease: Lease[Verification], fixes: Sequence[ProposedFix], trial: Repair) -> None:
    review = lease.job.review
    proposals = {proposal.fingerprint: proposal for proposal in trial.proposals}
    pictures = stored_pictures(review, trial)
    with lease.writing(), locked(review.run.trace):
        for fix in review.fixes.filter(pk__in=[it.pk for it in fixes]).select_related("finding"):
            take(fix, proposals.get(fix.finding.fingerprint), pictures)
            fix.revision += 1  # whoever saw the old proposal must not accept this one unseen
            fix.save()
        review.run.record("FixesProposed", f"Proposed another way for {counted(len(fixes), 'finding')}.")
        issue_plans(review)
        mark_unfixable(review.run)


def plan_failed(finding: StoredFinding) -> None:
    """Adds to a review what a person has failed since its fixes were proposed."""
    with locked(finding.run.trace):
        review = Review.objects.filter(run=finding.run, fixes__isnull=False).first()
        if review and not review.fixes.filter(finding=finding).exists():
            fix = ProposedFix(review=review, finding=finding, number=finding.number)
            take(fix, None, {})
            fix.save()
            issue_plans(review)


def stored_pictures(review: Review, repair: Repair) -> dict[str, Blob]:
    blobs = store_blobs(review.run.trace.project.tenant, repair.pictures_after.values())
    return dict(zip(repair.pictures_after, blobs, strict=True))


def take(fix: ProposedFix, proposal: Proposal | None, pictures: dict[str, Blob]) -> None:
    details = fix.finding.details
    why = NOT_FOUND_AGAIN if details.fix else FAILED_BY_A_PERSON
    proposal = proposal or Proposal(
        fingerprint="", path="", rule_id="", grade="plan", reason=f"{why} {details.suggestion}"
    )
    fix.grade, fix.reason, fix.other_ways = proposal.grade, storable(proposal.reason), proposal.other_ways
    fix.hunks = storable(msgspec.to_builtins(proposal.hunks))
    fix.subject, fix.answer, fix.is_expression = storable(proposal.subject or ""), "", False
    take_question(fix, proposal)
    take_proof(fix, proposal)
    fix.problem = storable(proposal.problem or "") if fix.grade in ("safe", "review") else ""
    fix.passed_over = proposal.way
    fix.picture_after = pictures.get(details.fingerprint)
    fix.decision = Decision.PLANNED if fix.grade == "plan" else Decision.OPEN


def take_question(fix: ProposedFix, proposal: Proposal) -> None:
    fix.question, fix.may_be_blank = storable(proposal.question or ""), proposal.may_be_blank
    fix.choices, fix.may_be_other = storable(msgspec.to_builtins(proposal.choices)), proposal.may_be_other
    fix.table, fix.expression_example = storable(proposal.table), storable(proposal.expression_example or "")
    # Only a description can be drafted by the model or shared between places, and a choice is none.
    takes_words = fix.grade == "input" and not fix.choices
    fix.describes_image = takes_words and (fix.may_be_blank or NON_TEXT_CONTENT in fix.finding.details.wcag)


def take_proof(fix: ProposedFix, proposal: Proposal) -> None:
    fix.value, fix.not_compared = storable(proposal.value), storable(gaps_in(proposal))
    if fix.grade == "safe" and proposal.grade == "review":
        fix.grade = "review"


def _carry_over(before: ProposedFix, fix: ProposedFix) -> None:
    """A decision holds for the same proposal, so a push loses no wording and `auto` applies nothing rejected."""
    asks_the_same = fix.grade == "input" and (before.question, before.choices) == (fix.question, fix.choices)
    is_same = (before.grade, before.subject) == (fix.grade, fix.subject) and (
        asks_the_same or before.reason == fix.reason
    )
    if is_same:
        fix.typed, fix.typed_is_expression = before.typed, before.typed_is_expression
    if is_same and before.decided_by and before.decision != Decision.REGENERATING:
        fix.decision, fix.answer, fix.decided_by = before.decision, before.answer, before.decided_by
        fix.is_expression = before.is_expression
