"""Reading a review. It is reached only through its run, which the caller has been allowed to see."""

from django.shortcuts import get_object_or_404

from audits.models import Run
from audits.repairs.errors import Refused
from audits.repairs.models import Review, Verification


def get_review(run: Run) -> Review:
    review = get_object_or_404(Review.objects.select_related("outcome"), run=run)
    review.run = run
    return review


def verified_outcome(review: Review) -> Verification:
    """Files are handed out only as the decisions stand, so never with a fix that was since rejected."""
    review.refresh_from_db(fields=["revision", "outcome"])
    if review.outcome is None or not review.is_settled:
        raise Refused(review.error or "The latest decisions are still being verified. Try again in a moment.")
    if not review.outcome.files.exists():
        raise Refused("No fix has been accepted and verified, so no file has changed.")
    return review.outcome
