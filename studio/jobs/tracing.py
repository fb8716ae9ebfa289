"""Joins a job's span to that of the request, or the other job, that queued it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.dispatch import Signal
from django.utils import timezone

from studio.jobs.models import Job, JobState
from studio.telemetry import spans
from studio.telemetry.models import JobOrigin

ORIGINS_STAY = timedelta(days=2)

# Sent with `job`, inside its new span.
job_span_began = Signal()


def remember_origin(instance: Job, **_signal: Any) -> None:
    """Receives `post_save`, which a job sends once: when it is queued."""
    if headers := spans.current_headers():
        JobOrigin.objects.create(task_name=instance.task_name, job_id=instance.pk, headers=headers)


@contextmanager
def job_span(job: Job) -> Iterator[None]:
    if not settings.EXPORTS_SPANS:
        yield
        return
    origin = JobOrigin.objects.filter(task_name=job.task_name, job_id=job.pk).last()
    attributes = {"a11y.job.id": job.pk, "a11y.job.attempt": job.attempts}
    with spans.span(job.task_name, attributes, "CONSUMER", origin.headers if origin else {}):
        job_span_began.send(type(job), job=job)
        attempt = job.attempts
        yield
        if job.state == JobState.FAILED:
            spans.mark_failed("JobFailed")
        elif job.state == JobState.QUEUED and job.attempts == attempt:  # one that was handed back does not count
            spans.mark_failed("JobInterrupted")


def prune_origins() -> None:
    JobOrigin.objects.filter(created_at__lt=timezone.now() - ORIGINS_STAY).delete()
