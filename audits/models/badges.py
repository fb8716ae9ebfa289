import secrets

from django.db import models
from django.urls import reverse

from audits.models.traces import Trace
from studio.projects.models import Project


def new_key() -> str:
    return secrets.token_urlsafe(24)


class Badge(models.Model):
    """A public picture of how a trace stands, or else a branch. Its address is its only protection."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="badges")
    trace = models.ForeignKey(Trace, models.CASCADE, null=True, related_name="badges")
    branch = models.CharField(max_length=255, blank=True)
    key = models.CharField(max_length=40, unique=True, default=new_key)

    def __str__(self) -> str:
        return f"trace {self.trace.trace_id}" if self.trace else f"branch {self.branch}"

    def get_absolute_url(self) -> str:
        return reverse("badge", args=[self.key])
