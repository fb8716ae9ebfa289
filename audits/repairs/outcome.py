"""Reading a review. It is reached only through its run, which the caller has been allowed to see."""

import msgspec
from django.db.models import Count, Q, Sum
from django.shortcuts import get_object_or_404

from audits.engine.documents.conversion import new_names
from audits.gate.in_force import decisions_on, digest_of
from audits.gate.judging import Evidence, judge_evidence
from audits.gate.ruling import Ruling, ruling_in
from audits.gate.standing import Standing, standing_of
from audits.models import Run
from audits.repairs.errors import Refused
from audits.repairs.models import APPLIED_UNVERIFIED, LEFT_OUT, Review, Verification
from audits.shared.remembering import remembered


def get_review(run: Run) -> Review:
    review = get_object_or_404(Review.objects.select_related("outcome"), run=run)
    review.run = run
    return review


def verdict_of(review: Review) -> Standing:
    """What the repaired files would get if they were sent now: overrides come and go after they were audited."""
    outcome, trace = review.outcome, review.run.trace
    if outcome is None or outcome.evidence is None:
        return standing_of(review.run)
    decisions = decisions_on(review.run)
    blob = outcome.evidence

    def work_out() -> Ruling:
        return ruling_in(judge_evidence(review.run, msgspec.json.decode(blob.read(), type=Evidence), decisions))

    ruling = remembered(("repaired-ruling", outcome.pk, outcome.created_at, digest_of(decisions)), work_out)
    return Standing(ruling, held_because=trace.held_because)


def new_names_in(review: Review) -> dict[str, str]:
    """Of the repaired files that were converted from an older format."""
    repaired = review.outcome.files.values_list("path", flat=True) if review.outcome else ()
    return new_names(repaired, lambda name: review.run.inputs.filter(path__iexact=name).exists())


def totals_of(review: Review) -> dict[str, int]:
    totals = review.fixes.order_by().aggregate(
        in_files=Count("pk", filter=Q(applied=True)),
        to_check=Count("pk", filter=APPLIED_UNVERIFIED),
        left_out=Count("pk", filter=LEFT_OUT),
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
