import pytest

from audits.repairs.models import Review, Verification
from audits.repairs.reviewing.engine import repairers
from audits.repairs.reviewing.verify import verify
from studio.jobs.lease import Lease
from studio.jobs.models import JobState


@pytest.fixture(scope="session")
def settle():
    """Does a review's queued verifications with the real engine, on the test's own thread."""

    def do_verifications(run):
        while waiting := Verification.objects.filter(review__run=run, state=JobState.QUEUED).first():
            verify(Lease.claim(Verification, waiting.pk))
        return Review.objects.get(run=run)

    yield do_verifications
    repairers.close()


@pytest.fixture
def reviewed(audited, settle):
    def run_and_review(files, fix_mode="suggest-only", **request):
        return settle(audited(files, mode="implementer", fix_mode=fix_mode, quick=True, **request))

    return run_and_review


@pytest.fixture
def developer(people):
    return people["developer"]
