"""What the model wrote. It belongs to the trace, so that the label stays after retention deletes the run."""

from functools import cached_property

import msgspec
from django.db import models

from audits.ai_drafts.trials import Trial
from audits.models import Run, Trace
from studio.audit_log.trail import ERASED
from studio.files.models import Blob
from studio.jobs.models import JobState
from studio.llm.models import ModelJob
from studio.projects.models import User


class TraceJob(ModelJob):
    trace = models.ForeignKey(Trace, models.CASCADE, related_name="%(class)ss")
    run_number = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @cached_property
    def run(self) -> Run | None:
        """None once retention has taken it."""
        return self.trace.runs.filter(number=self.run_number).first()


class Description(TraceJob):
    """A draft of an image's alternative text. It stands beside the reviewer's box, and is never put in it unasked."""

    task_name = "drafts.describe"

    fix_number = models.PositiveIntegerField()
    image = models.TextField()  # the same for every place that shows the picture, in any run
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Description {self.pk}"


class Rewrite(TraceJob):
    """A file as the model rewrote it, with what a second audit made of that."""

    task_name = "drafts.rewrite"

    number = models.PositiveIntegerField()
    path = models.CharField(max_length=800)
    instruction = models.TextField()
    original = models.ForeignKey(Blob, models.PROTECT, related_name="+")
    content = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")
    result = models.JSONField(null=True)

    decided_at = models.DateTimeField(null=True)
    decider = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    accepted_as = models.PositiveIntegerField(null=True)  # the run that it went into

    class Meta:
        constraints = [models.UniqueConstraint(fields=["trace", "number"], name="rewrite_number_unique_in_trace")]

    def __str__(self) -> str:
        return f"Rewrite {self.number}"

    def get_absolute_url(self) -> str:
        return f"{self.trace.get_absolute_url()}rewrites/{self.number}/"

    @cached_property
    def trial(self) -> Trial | None:
        return msgspec.convert(self.result, Trial) if self.result else None

    @property
    def decided_by(self) -> str:
        return str(self.decider or ERASED) if self.decided_at else ""

    @property
    def stage(self) -> str:
        if self.decided_at:
            return "accepted" if self.accepted_as else "rejected"
        if self.state == JobState.RUNNING:
            return "auditing" if self.content_id else "writing"
        if self.state == JobState.FINISHED:
            latest = self.trace.latest_run
            return "waiting" if latest and latest.number == self.run_number else "outdated"
        return self.state

    def on_failed(self) -> None:
        if self.run:
            self.run.record("ModelRewriteFailed", f"{self} of {self.path} failed. {self.error}", rewrite=self.number)
