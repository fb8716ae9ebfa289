"""Recovers what a crash or a broker lost. Any number of sweepers may run at once."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from studio.jobs.dispatch import dispatch_many
from studio.jobs.lease import Lease
from studio.jobs.models import Job, JobState
from studio.jobs.queues import Queue
from studio.jobs.turns import job_models

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2
REDISPATCH_AFTER = timedelta(seconds=15)
MOST_WOKEN = 8  # by one sweep, so that a long backlog does not fill the broker


def sweep(redispatch_after: timedelta = REDISPATCH_AFTER) -> None:
    overdue = Q(dispatched_at=None) | Q(dispatched_at__lte=Now() - redispatch_after)
    for model in job_models(list(Queue)):
        if not model._default_manager.filter(state__in=(JobState.QUEUED, JobState.RUNNING)).exists():
            continue
        _requeue_expired(model)
        for queue in model.queues():
            jobs = model.due().filter(model.in_queues([queue]), overdue)
            if count := jobs[:MOST_WOKEN].count():
                dispatch_many(jobs, queue, workers=count)


@contextmanager
def sweeping() -> Iterator[None]:
    done = threading.Event()
    threading.Thread(target=_sweep_until, args=[done], name="sweeper", daemon=True).start()
    for name, seconds in settings.CHORES.items():
        threading.Thread(target=_repeat_until, args=[done, name, seconds], name="chore", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _requeue_expired(model: type[Job]) -> None:
    expired = model._default_manager.filter(state=JobState.RUNNING, lease_expires_at__lt=Now())
    for job_id in list(expired.values_list("pk", flat=True)):
        with transaction.atomic():
            # Asked again under the lock: a heartbeat may have come in between.
            # A full lock could deadlock with a release that holds the project's lock and points at this run.
            if job := expired.select_for_update(no_key=True).filter(pk=job_id).first():
                Lease(job).requeue_or_fail("The worker stopped before it was done.")


def _sweep_until(done: threading.Event) -> None:
    redispatch_after = timedelta(0)  # at first, because an in-memory broker starts empty
    while not done.is_set():
        try:
            sweep(redispatch_after)
            redispatch_after = REDISPATCH_AFTER
        except Exception:
            logger.exception("The sweep failed, and will be tried again.")
            connection.close()
        done.wait(SWEEP_SECONDS)


def _repeat_until(done: threading.Event, name: str, seconds: float) -> None:
    while not done.wait(seconds):
        try:
            import_string(name)()
        except Exception:
            logger.exception("%s failed, and will be tried again.", name)
        finally:
            connection.close()
