from typing import Any, ClassVar

from django.db import models


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    FINISHED = "finished"
    FAILED = "failed"


class Job(models.Model):
    """A row of background work. Its state moves only by the conditional updates in this package."""

    task_name: ClassVar[str]  # the Celery task that takes this row's primary key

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

    @property
    def has_ended(self) -> bool:
        return self.state in (JobState.FINISHED, JobState.FAILED)

    def on_requeued(self) -> None:
        """Called in the transaction that puts an interrupted job back in the queue."""

    def on_failed(self) -> None:
        """Called in the transaction that gives the job up; `error` says why."""
