"""Waking workers. A message names no job: the worker that gets it asks the database whose turn it is."""

import logging

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from kombu.exceptions import OperationalError

from studio.celery import app
from studio.jobs.models import Job, JobState
from studio.jobs.queues import ENGINE_QUEUES, Queue
from studio.jobs.side_queues import ring

logger = logging.getLogger(__name__)

WAKE_TASK = "studio.take_turns"


def dispatch(job: Job) -> None:
    """Wakes a worker once the row is committed. If the broker is away, the sweeper tries again."""
    dispatch_many(type(job)._default_manager.filter(pk=job.pk), job.waits_in, workers=1)


def dispatch_many(jobs: QuerySet[Job], queue: Queue, workers: int) -> None:
    """A worker that is woken goes on until its queues are empty, so one message can do for many jobs."""

    def send() -> None:
        try:
            for _ in range(workers):
                app.send_task(WAKE_TASK, queue=queue.broker_name)
        except OperationalError as error:
            logger.warning("Jobs stay in the %s queue: the broker does not answer (%s).", queue, error)
        else:
            jobs.filter(state=JobState.QUEUED).update(dispatched_at=Now())

    def ring_here() -> None:
        for _ in range(workers):
            ring(queue)

    transaction.on_commit(send if queue in ENGINE_QUEUES else ring_here, robust=True)
