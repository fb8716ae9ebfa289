from audits.repairs.models import Review, Verification
from audits.repairs.reviewing.verify import verify
from studio.jobs.lease import Lease
from studio.jobs.models import JobState


def settle_review(run):
    """Does a review's queued verifications with the real engine, on the test's own thread."""
    while waiting := Verification.objects.filter(review__run=run, state=JobState.QUEUED).first():
        verify(Lease.claim(Verification, waiting.pk))
    return Review.objects.get(run=run)
