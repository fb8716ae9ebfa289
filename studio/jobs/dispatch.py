import logging

from django.db import transaction
from django.db.models.functions import Now
from kombu.exceptions import OperationalError

from studio.celery import app
from studio.jobs.models import Job, JobState

logger = logging.getLogger(__name__)


def dispatch(job: Job) -> None:
    """Wakes a worker once the row is committed. If the broker is away, the sweeper tries again."""

    def send() -> None:
        try:
            app.send_task(job.task_name, args=[job.pk])
        except OperationalError as error:
            logger.warning("%s stays queued: the broker does not answer (%s).", job, error)
        else:
            type(job)._default_manager.filter(pk=job.pk, state=JobState.QUEUED).update(dispatched_at=Now())

    transaction.on_commit(send, robust=True)
