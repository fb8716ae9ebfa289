from collections.abc import Collection
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models.functions import Now

from studio.jobs.queues import Queue


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    FINISHED = "finished"
    FAILED = "failed"


class Job(models.Model):
    """A row of background work. Its state moves only by the conditional updates in this package."""

    task_name: ClassVar[str]  # the Celery task that takes this row's primary key
    queue_name: ClassVar[Queue] = Queue.BROWSER
    tenant_path: ClassVar[str] = ""  # the lookup from this row to its tenant; tenants take turns
    turn_order: ClassVar[tuple[str, ...]] = ("pk",)  # among one tenant's jobs

    state = models.CharField(max_length=10, choices=JobState, default=JobState.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    lease_token = models.UUIDField(null=True)
    lease_expires_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    dispatched_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A job changes only under its lease, and never once it has ended.")
        super().save(**kwargs)

    @classmethod
    def due(cls) -> models.QuerySet[Self]:
        """The jobs that a worker may claim now."""
        return cls._default_manager.filter(state=JobState.QUEUED)

    @classmethod
    def queues(cls) -> Collection[Queue]:
        """Those in which its rows can wait."""
        return [cls.queue_name]

    @classmethod
    def in_queues(cls, queues: Collection[Queue]) -> models.Q:
        """Narrows its rows to some of its own queues."""
        return models.Q()

    @property
    def waits_in(self) -> Queue:
        return self.queue_name

    @property
    def has_ended(self) -> bool:
        return self.state in (JobState.FINISHED, JobState.FAILED)

    def on_requeued(self) -> None:
        """Called in the transaction that puts an interrupted job back in the queue."""

    def on_failed(self) -> None:
        """Called in the transaction that gives the job up; `error` says why."""


class DelayableJob(Job):
    """A job that can wait for a later time: see `Lease.retrying_later`."""

    not_before = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @classmethod
    def due(cls) -> models.QuerySet[Self]:
        return super().due().filter(models.Q(not_before=None) | models.Q(not_before__lte=Now()))


class RoutedJob(Job):
    """Engine work whose queue depends on its files."""

    queue = models.CharField(max_length=20, default=Queue.BROWSER.value)

    class Meta:
        abstract = True

    @classmethod
    def queues(cls) -> Collection[Queue]:
        return [Queue.BROWSER, Queue.DOCUMENT]

    @classmethod
    def in_queues(cls, queues: Collection[Queue]) -> models.Q:
        return models.Q(queue__in=queues)

    @property
    def waits_in(self) -> Queue:
        return Queue(self.queue)


class PausedQueue(models.Model):
    """A queue that one worker has stopped taking, because its engine is broken."""

    host = models.CharField(max_length=255)
    process = models.PositiveIntegerField()
    queue = models.CharField(max_length=20)
    problem = models.TextField()
    tried_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.queue} on {self.host}"
