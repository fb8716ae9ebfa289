"""Reading a review. It is reached only through its run, which the caller has been allowed to see."""

from typing import NamedTuple

import msgspec
from django.core.cache import cache
from django.db.models import Count, Q, Sum
from django.shortcuts import get_object_or_404

from audits.gate.judging import Evidence, judge_evidence
from audits.gate.ruling import CACHE_SECONDS
from audits.gate.standing import standing_of
from audits.models import Run, Status
from audits.overrides.in_force import decisions_on, digest_of
from audits.repairs.errors import Refused
from audits.repairs.models import APPLIED_UNVERIFIED, Decision, Review, Verification


class Verdict(NamedTuple):
    status: str
    summary: str
    score: int | None
    violations: int


def get_review(run: Run) -> Review:
    review = get_object_or_404(Review.objects.select_related("outcome"), run=run)
    review.run = run
    return review


def verdict_of(review: Review) -> Verdict:
    """What the repaired files would get if they were sent now: overrides come and go after they were audited."""
    outcome = review.outcome
    if outcome is None or outcome.evidence is None:
        standing = standing_of(review.run)
        return Verdict(standing.ruling.status, standing.summary, standing.ruling.score, standing.violations)
    decisions = decisions_on(review.run.trace)
    key = f"repaired:{outcome.pk}:{outcome.created_at.timestamp()}:{digest_of(decisions)}"
    if (verdict := cache.get(key)) is None:
        report = judge_evidence(review.run, msgspec.json.decode(outcome.evidence.read(), type=Evidence), decisions)
        verdict = Verdict(
            Status.OVERRIDE.value if report.rests_on_overrides else report.status.value,
            ", ".join(reason.rstrip(".") for reason in report.reasons),
            report.overall_score.score,
            sum(len(file.violations) for file in report.files),
        )
        cache.set(key, verdict, CACHE_SECONDS)
    return verdict


def totals_of(review: Review) -> dict[str, int]:
    totals = review.fixes.order_by().aggregate(
        in_files=Count("pk", filter=Q(applied=True)),
        to_check=Count("pk", filter=APPLIED_UNVERIFIED),
        left_out=Count("pk", filter=Q(decision=Decision.ACCEPTED) & ~Q(problem="")),
        stamps=Sum("stamp", default=0),
    )
    return totals | {"verified": totals["in_files"] - totals["to_check"]}


def verified_outcome(review: Review) -> Verification:
    """Files are handed out only as the decisions stand, so never with a fix that was since rejected."""
    review.refresh_from_db(fields=["revision", "outcome"])
    if review.outcome is None or not review.is_settled:
        raise Refused(review.error or "The latest decisions are still being verified. Try again in a moment.")
    if not review.outcome.files.exists():
        raise Refused("No fix has been accepted and applied, so no file has changed.")
    return review.outcome
