from django.db import models
from django.urls import reverse

from compare.engine.evidence import Role
from compare.engine.manifest import Entry, kind_of
from studio.files.models import Blob
from studio.jobs.models import Job, JobState
from studio.jobs.queues import Queue
from studio.projects.access import Actor, Operator
from studio.projects.models import Project, Token, User
from studio.timeline.events import record
from studio.timeline.models import Timeline


class ProjectFile(models.Model):
    """A file of a project, whatever it is called and however often it is replaced."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="compare_files")
    latest = models.ForeignKey("FileVersion", models.PROTECT, null=True, related_name="+")
    revoked_at = models.DateTimeField(null=True)
    revoked_by = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"f{self.pk}"


class FileVersion(models.Model):
    file = models.ForeignKey(ProjectFile, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=255)
    blob = models.ForeignKey(Blob, models.PROTECT, related_name="+")
    added_by = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "number"], name="version_once_per_file")]

    def __str__(self) -> str:
        return self.name

    @property
    def reference(self) -> str:
        return f"f{self.file_id}v{self.number}"

    @property
    def digest(self) -> str:
        return f"sha256:{self.blob.sha256}"

    @property
    def kind(self) -> str | None:
        return kind_of(self.name)

    @property
    def newer(self) -> "FileVersion | None":
        return None if self.file.revoked_at or self.file.latest_id == self.pk else self.file.latest

    def entry(self, role: Role, project: Project) -> Entry:
        return Entry(self.reference, self.name, role, f"project:{project.key}", self.digest)


class Comparison(models.Model):
    """The manifest: a source, and targets in the order of their jobs' positions."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="comparisons")
    timeline = models.OneToOneField(Timeline, models.PROTECT, related_name="+")
    source = models.ForeignKey(FileVersion, models.PROTECT, related_name="+")
    options = models.JSONField()
    title = models.CharField(max_length=200, blank=True)
    saved_as = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "saved_as"], condition=~models.Q(saved_as=""), name="saved_name_once_per_project"
            )
        ]

    def __str__(self) -> str:
        return self.title or self.saved_as or self.source.name

    def get_absolute_url(self) -> str:
        return reverse("comparison", args=[self.project.tenant.slug, self.project.slug, self.pk])

    def record(self, name: str, message: str, actor: Actor | None = None) -> None:
        record(self.timeline, name, message, {"comparisonId": self.pk}, actor)


class TargetJob(Job):
    """One try at one target. A retry is a new job, which takes this one's place."""

    task_name = "compare.target"
    queue_name = Queue.COMPARE
    tenant_path = "comparison__project__tenant"

    comparison = models.ForeignKey(Comparison, models.PROTECT, related_name="jobs")
    position = models.PositiveSmallIntegerField()
    version = models.ForeignKey(FileVersion, models.PROTECT, related_name="+")
    options = models.JSONField()
    choices = models.JSONField(default=dict)  # by a claim's id, the suggestion that a person chose
    is_current = models.BooleanField(default=True)
    # Whose access is checked again. With none of the three, the account or the token has been deleted.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    token = models.ForeignKey(Token, models.SET_NULL, null=True, related_name="+")
    by_operator = models.BooleanField(default=False)
    stage = models.CharField(max_length=40, blank=True)
    cancelled = models.BooleanField(default=False)
    summary = models.JSONField(null=True)
    result = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")
    source_narrative = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")
    target_narrative = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["comparison", "position"],
                condition=models.Q(is_current=True),
                name="one_current_job_per_target",
            )
        ]

    def __str__(self) -> str:
        return f"Comparison {self.comparison_id}, target {self.position}"

    def get_absolute_url(self) -> str:
        return f"{self.comparison.get_absolute_url()}targets/{self.version.reference}/"

    @property
    def requester(self) -> Actor | None:
        if self.user:
            return self.user if self.user.is_active else None
        if self.token:
            return None if self.token.revoked_at else self.token
        return Operator.AT_CONSOLE if self.by_operator else None

    @property
    def label(self) -> str:
        return f"Target {self.position}, {self.version.name},"

    def on_requeued(self) -> None:
        self.comparison.record("ComparisonTargetRequeued", f"{self.label} was interrupted, and is queued again.")

    def on_failed(self) -> None:
        self.comparison.record("ComparisonTargetFailed", f"{self.label} could not be compared.")


class GlossaryTerm(models.Model):
    """What a project's reports call a column or a row."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="glossary")
    term = models.CharField(max_length=100)
    column = models.CharField(max_length=500)
    added_by = models.CharField(max_length=200)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["term"]
        constraints = [models.UniqueConstraint(fields=["project", "term"], name="term_once_per_project")]

    def __str__(self) -> str:
        return self.term


UNDER_WAY = (JobState.QUEUED, JobState.RUNNING)
