"""Roll-ups, written as each run ends, so that no page reads old runs."""

import msgspec
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce

from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.settings import InsightSettings
from audits.analysis.score import grade_of
from audits.models import AuditedFile, Branch, Run
from studio.projects.models import Project

EVERY_ENVIRONMENT = ""
SCORE_ORDER = Coalesce("score", -1, output_field=models.IntegerField())  # files that failed come first


class Rollup(models.Model):
    """How a branch or folder stands: in one environment, or by each file's latest audit in any."""

    branch = models.ForeignKey(Branch, models.CASCADE, related_name="rollups")
    environment = models.CharField(max_length=100, blank=True)
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")  # the latest
    baseline = models.TextField(blank=True)  # what that run was compared with
    delta = models.JSONField(default=dict)  # and how it differed
    settings = models.BinaryField(default=b"")
    # Both are worked out after the run has committed. A reader that finds none works them out itself.
    summary = models.BinaryField(null=True)
    slices = models.BinaryField(null=True)
    revision = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["branch", "environment"], name="one_rollup_per_environment")]

    def __str__(self) -> str:
        return f"{self.branch} in {self.environment or 'any environment'}"

    @property
    def is_side_branch(self) -> bool:
        return self.branch.name not in ("", self.branch.project.target_branch)

    @property
    def insight_settings(self) -> InsightSettings:
        return msgspec.msgpack.decode(self.settings, type=InsightSettings) if self.settings else InsightSettings()


class FileState(models.Model):
    """A file as it is now, or as it was when a week closed."""

    rollup = models.ForeignKey(Rollup, models.CASCADE, related_name="files")
    file = models.ForeignKey(AuditedFile, models.CASCADE, related_name="+")
    path = models.CharField(max_length=800)
    ui_type = models.CharField(max_length=20)
    score = models.PositiveSmallIntegerField(null=True)
    score_change = models.SmallIntegerField(null=True)
    # None where the file failed, or its profile left that severity out.
    critical = models.PositiveIntegerField(null=True)
    moderate = models.PositiveIntegerField(null=True)
    low = models.PositiveIntegerField(null=True)
    packed_facts = models.BinaryField()
    since = models.DateTimeField()
    until = models.DateTimeField(null=True)
    facts: FileFacts  # unpacked by the page that shows them

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rollup", "path"], condition=Q(until=None), name="one_current_state")
        ]
        indexes = [models.Index("rollup", SCORE_ORDER, "id", condition=Q(until=None), name="current_states_by_score")]

    def __str__(self) -> str:
        return self.path

    @property
    def grade(self) -> str | None:
        return None if self.score is None else grade_of(self.score)


class TrendPoint(models.Model):
    """A rollup's totals after a run. The latest few are kept, and the last of each week."""

    rollup = models.ForeignKey(Rollup, models.CASCADE, related_name="points")
    at = models.DateTimeField()
    totals = models.JSONField()  # by format

    class Meta:
        indexes = [models.Index(fields=["rollup", "at"])]

    def __str__(self) -> str:
        return f"{self.rollup} at {self.at}"


class Recurrence(models.Model):
    """One fault of one template, and the traces in which it got into files that did not have it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32)
    template_id = models.TextField()
    template_name = models.TextField()
    rule_id = models.CharField(max_length=100)
    severity = models.CharField(max_length=10)
    files = models.JSONField(default=dict)  # that have it now, each with its trace until the target branch has it
    trace_ids = models.JSONField(default=list)
    is_alert = models.BooleanField(default=False)
    run = models.ForeignKey(Run, models.CASCADE, related_name="+")  # that it last came back in
    came_back_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="recurrence_unique_in_project")]

    def __str__(self) -> str:
        return f"{self.rule_id} in {self.template_name}"

    @property
    def trace_count(self) -> int:
        return len(self.trace_ids)
