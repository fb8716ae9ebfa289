from django.db import models
from django.utils import timezone

from studio.projects.models import Project


class Sample(models.Model):
    """A step in a metric's series. Work only ever adds rows, so no worker waits for another's."""

    metric = models.CharField(max_length=60)
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="+")
    label = models.CharField(max_length=40, blank=True)  # the value of the metric's own label
    value = models.FloatField()
    exemplar = models.JSONField(null=True)  # the ids and the value of the latest step that was not zero
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.metric} {self.value:g}"


class JobOrigin(models.Model):
    """The span that queued a job. A broker's message could not carry it through a crash."""

    task_name = models.CharField(max_length=100)
    job_id = models.BigIntegerField(db_index=True)
    headers = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Origin of {self.task_name} {self.job_id}"
