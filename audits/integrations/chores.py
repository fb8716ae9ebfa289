from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from audits.integrations.models import Connection, Delivery, FetchedFile, Posting, PullRequest
from audits.integrations.waking import request_posting
from studio.jobs.models import JobState

KEPT_FOR = timedelta(days=30)
ENDED = (JobState.FINISHED, JobState.FAILED)


def look_after_connections() -> None:
    """Posts what the forge refused before, since its permissions may have been put right, and drops old rows."""
    cutoff = timezone.now() - KEPT_FOR
    Posting.objects.filter(state__in=ENDED).delete()
    # One that failed may be all that tells of an open pull request's newest commit.
    still_open = PullRequest.objects.filter(connection=OuterRef("connection"), number=OuterRef("number"), is_open=True)
    Delivery.objects.filter(~Exists(still_open), state__in=ENDED, created_at__lt=cutoff).delete()
    FetchedFile.objects.filter(fetched_at__lt=cutoff).delete()
    for connection in Connection.objects.filter(pull_requests__is_open=True).distinct().select_related("project"):
        with transaction.atomic():
            request_posting(connection)
