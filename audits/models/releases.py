from django.db import models
from django.urls import reverse

from audits.models.traces import Run
from studio.files.models import Blob
from studio.projects.models import Project, User


class ReleaseState(models.TextChoices):
    PENDING = "pending"
    BLOCKED = "blocked"
    INCOMPLETE = "incomplete"
    UNSIGNED = "unsigned", "Needs sign-off"
    APPROVED = "approved"
    EXEMPT = "exempt", "Not required"


class Release(models.Model):
    """An intent to release some files. It is kept for good, and so is the run that approved it."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="releases")
    number = models.PositiveIntegerField()
    version = models.CharField(max_length=100)
    environment = models.CharField(max_length=100)
    files_digest = models.CharField(max_length=64)
    file_count = models.PositiveIntegerField()
    declared_at = models.DateTimeField(auto_now_add=True)

    state = models.CharField(max_length=10, choices=ReleaseState, default=ReleaseState.PENDING)
    reason = models.TextField()
    run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="releases")
    signed_off_run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="+")
    signed_off_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    sign_off_note = models.TextField(blank=True)
    escalated_at = models.DateTimeField(null=True)
    approved_at = models.DateTimeField(null=True)
    archive = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="release_number_unique_in_project")]

    def __str__(self) -> str:
        return f"Release {self.version} to {self.environment}"

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.project.tenant.slug, self.project.slug, self.number])

    @property
    def may_go(self) -> bool:
        return self.state in (ReleaseState.APPROVED, ReleaseState.EXEMPT)
