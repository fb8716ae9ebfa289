from django.db import models

from studio.audit_log.trail import ERASED
from studio.jobs.models import Job
from studio.jobs.queues import Queue
from studio.projects.models import Project, Token, User


class ModelJob(Job):
    """One request to the model."""

    queue_name = Queue.MODEL
    tenant_path = "project__tenant"

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    # Both are null once the requesting account or token has been deleted.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    token = models.ForeignKey(Token, models.SET_NULL, null=True, related_name="+")
    written_by = models.CharField(max_length=200)  # the model's name
    prompt_tokens = models.PositiveBigIntegerField(default=0)
    completion_tokens = models.PositiveBigIntegerField(default=0)
    is_counted = models.BooleanField(default=False)  # the endpoint reported its token usage

    class Meta:
        abstract = True

    @property
    def asked_by(self) -> str:
        return str(self.user or self.token or ERASED)

    @property
    def requester(self) -> User | Token | None:
        if self.user:
            return self.user if self.user.is_active else None
        return self.token if self.token and not self.token.revoked_at else None


class Allowance(models.Model):
    """A project's request count for one day. It is stored apart from the jobs, so deleting them does not reset it."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    day = models.DateField()
    requests = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.requests} requests on {self.day}"
