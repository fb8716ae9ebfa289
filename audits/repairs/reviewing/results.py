"""Stores what the second audit showed: all of it in one transaction, or none."""

from collections.abc import Iterable, Sequence

import msgspec

from audits.analysis.report import Report, scorecard_row
from audits.captures.transcripts import as_text
from audits.engine.fixes.outcome import Proposal, Repair
from audits.gate.in_force import decisions_on
from audits.gate.judging import gather_evidence, judge_evidence
from audits.repairs.locking import locked
from audits.repairs.models import ProposedFix, RepairedFile, RepairedTranscript, Review, Verification
from audits.repairs.outcome import verdict_of
from audits.repairs.planning.plans import issue_plans, resolve_by_fixes
from audits.repairs.planning.retries import mark_unfixable
from audits.repairs.reviewing.proposals import stored_pictures, take, take_proof, take_question
from audits.repairs.reviewing.start import verify_soon
from audits.repairs.telemetry import count_fixes
from audits.shared.rows import storable
from studio.files.blobs import store_blobs
from studio.files.models import Blob
from studio.jobs.lease import Lease
from studio.phrases import counted
from studio.timeline.events import announce_change


def store_outcome(
    lease: Lease[Verification], revision: int, accepted: Sequence[ProposedFix], repair: Repair | None
) -> None:
    """`accepted` is as the engine was told. Without a repair, nothing was, and the outcome is the run's own."""
    verification, review = lease.job, lease.job.review
    run = review.run
    evidence_blob, files, pictures = None, [], {}
    if repair and repair.files:
        evidence = gather_evidence(run, repair.after.files)
        [evidence_blob] = store_blobs(run.trace.project.tenant, [msgspec.json.encode(evidence)])
        report = judge_evidence(run, evidence, decisions_on(run))
        files, pictures = _file_rows(verification, repair, report), stored_pictures(review, repair)
    with lease.finishing(revision=revision, evidence=evidence_blob), locked(run.trace):
        # Only the latest outcome is ever shown, so retention may take what the earlier ones held.
        review.verifications.exclude(pk=verification.pk).exclude(evidence=None).update(evidence=None)
        RepairedFile.objects.filter(verification__review=review).delete()
        RepairedFile.objects.bulk_create(files, batch_size=500)
        if repair:
            _store_transcripts(files, repair)
        Review.objects.filter(pk=review.pk).update(outcome=verification)
        review.refresh_from_db(fields=["revision", "outcome"])
        revision_before = review.revision
        applied_before = set(review.fixes.filter(applied=True).values_list("pk", flat=True))
        _mark_fixes(review, accepted, repair, pictures)
        count_fixes(review, len(set(review.fixes.filter(applied=True).values_list("pk", flat=True)) - applied_before))
        resolve_by_fixes(review)
        if review.revision != revision_before:
            issue_plans(review)
            mark_unfixable(run)
        if files and review.is_settled:
            _record(review, len(files))
        announce_change(run.trace.timeline_id)
        verify_soon(review)


def _file_rows(verification: Verification, repair: Repair, report: Report) -> list[RepairedFile]:
    run = verification.review.run
    originals = dict(run.inputs.values_list("path", "blob_id"))
    blobs = store_blobs(run.trace.project.tenant, repair.files.values())
    scores = {file.path: scorecard_row(file) for file in report.files}
    return [
        RepairedFile(
            verification=verification,
            path=path,
            original_id=originals[path],
            repaired=blob,
            score=scores[path].score if path in scores else None,
            critical=scores[path].critical if path in scores else 0,
        )
        for path, blob in zip(repair.files, blobs, strict=True)
    ]


def _mark_fixes(
    review: Review, accepted: Sequence[ProposedFix], repair: Repair | None, pictures: dict[str, Blob]
) -> None:
    proposals = {proposal.fingerprint: proposal for proposal in repair.proposals} if repair else {}
    asked = {fix.pk: _asked_for(fix) for fix in accepted}
    for fix in review.fixes.select_related("finding"):
        was = _results_of(fix)
        proposal = proposals.get(fix.finding.fingerprint)
        fix.comes_with_another = fix.pk not in asked and bool(proposal and proposal.applied)
        # One that was decided anew while the engine worked waits for the next verification.
        if asked.get(fix.pk) == _asked_for(fix):
            if proposal is None or _is_another_edit(fix, proposal):
                _withdraw(review, fix, proposal, pictures)
            else:
                _mark(fix, proposal, pictures)
        if _results_of(fix) != was:
            fix.save()


def _asked_for(fix: ProposedFix) -> tuple[object, ...]:
    return fix.decision, fix.answer, fix.is_expression, fix.passed_over


def _mark(fix: ProposedFix, proposal: Proposal, pictures: dict[str, Blob]) -> None:
    fix.applied = proposal.applied
    take_proof(fix, proposal)
    if fix.grade == "input" and proposal.question:
        take_question(fix, proposal)
    fix.problem = "" if proposal.applied else storable(proposal.problem or "The finding was still there.")
    fix.picture_after = pictures.get(proposal.fingerprint) or fix.picture_after
    if fix.grade == "input" and proposal.hunks:
        fix.hunks, fix.reason = storable(msgspec.to_builtins(proposal.hunks)), storable(proposal.reason)  # as answered


def _is_another_edit(fix: ProposedFix, proposal: Proposal) -> bool:
    """The engine fell back on a later way, the design tokens changed, or the fix that mended this one too is out."""
    if not fix.hunks or (fix.grade == "input") != (proposal.grade == "input"):
        return not proposal.applied
    is_rewritten = fix.grade != "input" and storable(msgspec.to_builtins(proposal.hunks)) != fix.hunks
    return proposal.way != fix.passed_over or is_rewritten


def _withdraw(review: Review, fix: ProposedFix, proposal: Proposal | None, pictures: dict[str, Blob]) -> None:
    """Nobody accepted the edit that the engine has now, so it goes back to the reviewers, and out of the variant."""
    take(fix, proposal, pictures)
    fix.applied, fix.decided_by, fix.revision = False, "", fix.revision + 1
    fix.notes.create(action="reopen", text="Its edit is no longer the one that was accepted.")
    review.revision += 1
    review.save(update_fields=["revision"])


def _results_of(fix: ProposedFix) -> tuple[object, ...]:
    shown = fix.hunks, fix.choices, fix.expression_example, fix.picture_after_id
    return fix.applied, fix.not_compared, fix.problem, fix.comes_with_another, fix.revision, *shown


def _record(review: Review, files: int) -> None:
    verdict, fixes = verdict_of(review), review.fixes.filter(applied=True).count()
    message = (
        f"Saved a fixed copy of {counted(files, 'file')} that fixes {counted(fixes, 'finding')}. "
        f"Audited again: {verdict.status}."
    )
    review.run.record("AccessibleComponentSaved", message, variantStatus=verdict.status, score=verdict.ruling.score)


def _store_transcripts(files: Iterable[RepairedFile], repair: Repair) -> None:
    RepairedTranscript.objects.bulk_create(
        RepairedTranscript(
            file=file,
            before=storable([as_text(line) for line in before.transcript]),
            after=storable([as_text(line) for line in after.transcript]),
            is_cut=before.is_transcript_cut or after.is_transcript_cut,
        )
        for file in files
        if (before := repair.before.views.get(file.path)) and (after := repair.views_after.get(file.path))
    )
