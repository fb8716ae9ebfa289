"""Claiming a job, and writing only while it is still ours. Times come from the database's clock, which all share."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import Expression, F, QuerySet
from django.db.models.functions import Now

from studio.jobs.models import Job, JobState

logger = logging.getLogger(__name__)

J = TypeVar("J", bound=Job)
HEARTBEATS_PER_LEASE = 4


class LeaseLost(Exception):
    """The job was given to another worker, or has ended. Whatever this worker made of it is dropped."""


class Lease(Generic[J]):
    def __init__(self, job: J) -> None:
        self.job = job
        self.token = job.lease_token

    @classmethod
    def claim(cls, model: type[J], job_id: int) -> "Lease[J] | None":
        """None when the job is not due, which is how a duplicate message comes to nothing."""
        token = uuid.uuid4()
        row = model._default_manager.filter(pk=job_id)
        with transaction.atomic():
            claimed = (
                model.due()
                .filter(pk=job_id)
                .update(
                    state=JobState.RUNNING,
                    lease_token=token,
                    lease_expires_at=_expiry(),
                    attempts=F("attempts") + 1,
                    started_at=Now(),
                )
            )
            return cls(row.get()) if claimed else None

    @contextmanager
    def writing(self, **fields: Any) -> Iterator[None]:
        """A transaction that first updates the job's row, and so holds it, or else raises LeaseLost."""
        with transaction.atomic():
            if not self._row().update(**fields | {"lease_expires_at": _expiry()}):
                raise LeaseLost
            self.job.refresh_from_db(fields=list(fields))
            yield

    @contextmanager
    def finishing(self, **fields: Any) -> Iterator[None]:
        with self.writing(state=JobState.FINISHED, finished_at=Now(), **fields):
            yield

    @contextmanager
    def delegating(self) -> Iterator[None]:
        """Leaves the job running, with a lease that never expires, for the jobs that this transaction makes to end."""
        with self.writing():
            self._row().update(lease_token=uuid.uuid4(), lease_expires_at=None)  # a late heartbeat must not renew it
            yield

    def check(self) -> None:
        """Raises LeaseLost if the job is no longer ours, as after it was cancelled."""
        if not self._row().exists():
            raise LeaseLost

    def fail(self, error: str) -> None:
        with self.writing(state=JobState.FAILED, finished_at=Now(), error=error):
            self.job.on_failed()

    def requeue_or_fail(self, cause: str) -> None:
        """For an attempt that was cut short through no known fault of its input. The sweeper dispatches it again."""
        if self.job.attempts >= settings.JOB_MAX_ATTEMPTS:
            self.fail(f"{cause} Gave up after {self.job.attempts} attempts.")
            return
        with self.writing(state=JobState.QUEUED, dispatched_at=None):
            self.job.on_requeued()

    @contextmanager
    def retrying_later(self, delay: timedelta, **fields: Any) -> Iterator[None]:
        """Ends this attempt of a DelayableJob, and queues the next. `attempts` counts crashes, so it starts afresh."""
        with self.writing(state=JobState.QUEUED, not_before=Now() + delay, dispatched_at=None, attempts=0, **fields):
            yield

    def hand_back(self) -> None:
        """For a worker that was asked to stop: the attempt does not count."""
        with self.writing(state=JobState.QUEUED, dispatched_at=None, attempts=F("attempts") - 1):
            self.job.on_requeued()

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        done = threading.Event()
        heartbeat = threading.Thread(target=self._renew_until, args=[done], name="heartbeat", daemon=True)
        heartbeat.start()
        try:
            yield
        finally:
            done.set()
            heartbeat.join()

    def _renew_until(self, done: threading.Event) -> None:
        while not done.wait(settings.JOB_LEASE_SECONDS / HEARTBEATS_PER_LEASE):
            try:
                self._row().update(lease_expires_at=_expiry())
            except DatabaseError as error:
                logger.warning("Could not renew a lease: %s", error)
            finally:
                connection.close()

    def _row(self) -> QuerySet[J]:
        return type(self.job)._default_manager.filter(pk=self.job.pk, state=JobState.RUNNING, lease_token=self.token)


def _expiry() -> Expression:
    return Now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)
