from typing import Any

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from audits.signals import gate_changed, run_failed
from studio.files.models import Blob
from studio.jobs.models import RoutedJob
from studio.jobs.queues import Queue
from studio.projects.access import Actor, lock_project
from studio.projects.models import Project
from studio.timeline import events
from studio.timeline.models import Timeline


class Status(models.TextChoices):
    """The gate's verdicts, and `pending` until there is one."""

    PENDING = "pending"
    BLOCKED = "blocked"
    INCOMPLETE = "incomplete"
    WARNED = "warned"
    PASSED = "passed"
    OVERRIDE = "override"  # only a trace has this


class Trace(models.Model):
    """One change under review: a pull request, a release, an upload."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="traces")
    trace_id = models.CharField(max_length=100)
    title = models.CharField(max_length=200, blank=True)
    timeline = models.OneToOneField(Timeline, models.PROTECT, related_name="trace")
    latest_run = models.OneToOneField("Run", models.SET_NULL, null=True, related_name="+")
    # A copy of the gate's answer, for lists. Only audits.gate.listing writes these two.
    status = models.CharField(max_length=20, choices=Status, default=Status.PENDING)
    listing = models.JSONField(null=True)
    held_because = models.TextField("on hold because", blank=True)  # while it is set, the gate approves nothing
    requires_override = models.BooleanField(default=False)  # what blocks it cannot be fixed
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)  # when its latest run was asked for

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "trace_id"], name="trace_id_unique_in_project")]
        indexes = [models.Index(fields=["project", "-updated_at"]), models.Index(fields=["-updated_at", "-id"])]

    def __str__(self) -> str:
        return self.title or self.trace_id

    def get_absolute_url(self) -> str:
        return reverse("trace", args=[self.project.tenant.slug, self.project.slug, self.trace_id])

    def is_tied_to_commit(self) -> bool:
        """Any run counts: else one upload without a commit would untie the trace."""
        return self.runs.exclude(commit="").exists()

    def production_environment(self) -> str:
        """The latest that any of its runs was sent for. Naming another later does not undo that."""
        names = self.runs.exclude(environment="").order_by("-number").values_list("environment", flat=True)
        return next(filter(self.project.is_production, names), "")


class Run(RoutedJob):
    """One attempt on a trace. Once it has ended it never changes."""

    task_name = "audits.run_audit"
    tenant_path = "trace__project__tenant"

    trace = models.ForeignKey(Trace, models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()

    # What was asked for
    mode = models.CharField(max_length=20, default="verifier")
    fix_mode = models.CharField(max_length=20, blank=True)  # in implementer mode
    profile = models.CharField(max_length=20)
    standard = models.CharField(max_length=20)
    dialect = models.CharField(max_length=20, blank=True)
    quick = models.BooleanField(default=False)
    environment = models.CharField(max_length=100, blank=True)
    branch = models.CharField(max_length=255, blank=True)
    commit = models.CharField(max_length=64, blank=True)
    folder = models.CharField(max_length=255, blank=True)  # what a run with no branch is an audit of
    is_whole_folder = models.BooleanField(default=False)  # it came under that name, so files that it lacks are gone
    covers_all_files = models.BooleanField(default=True)  # false when the sender chose the files to audit
    folders = models.JSONField(default=list)  # those that were sent whole, so that a file missing from one is gone
    moves_branch = models.BooleanField(default=True)  # false for files that are not what the branch holds
    sent_at = models.DateTimeField(default=timezone.now)  # a retry keeps it
    policy = models.JSONField(default=list)  # its sources, as they were when the run was asked for
    excluded = models.JSONField(default=list)
    skipped = models.JSONField(default=dict)  # folders and files that were sent but not looked at, and why
    removed = models.JSONField(default=list)  # files of the version before that the sender took out
    sent_settings = models.JSONField(default=list)  # the settings files that came with it; the others are the project's
    waiting_settings = models.JSONField(default=list)  # files whose changes count once they are on the target branch
    targets_digest = models.CharField(max_length=64, blank=True, db_index=True)  # a release finds its run by these
    inputs_digest = models.CharField(max_length=64, blank=True, db_index=True)
    module_id = models.CharField(max_length=800, blank=True)  # the sender's name for its one file
    writes_variant = models.BooleanField("reports hold the repaired files", default=True)
    uses_shared_tokens = models.BooleanField(default=True)  # whether fixes choose from the project's design tokens
    previous_violations = models.JSONField(default=list)  # the sender's word, so the gate never reads it
    studio_view = models.TextField()  # kept, because a worker need not know the studio's address

    # How it went
    files_total = models.PositiveIntegerField()
    files_done = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=20, choices=Status, default=Status.PENDING)
    cancelled_by = models.CharField(max_length=300, blank=True)
    reasons = models.JSONField(default=list)
    score = models.PositiveSmallIntegerField(null=True)
    grade = models.CharField(max_length=1, blank=True)
    coverage = models.TextField(blank=True)
    critical = models.PositiveIntegerField(default=0)
    moderate = models.PositiveIntegerField(default=0)
    low = models.PositiveIntegerField(default=0)
    report = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")  # JSON; artifacts are made from it
    evidence = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")  # all it takes to judge it again
    decisions_digest = models.CharField(max_length=64, blank=True)  # of the overrides and answers that it was judged by
    branch_score = models.PositiveSmallIntegerField(null=True)  # the whole branch's, after this run

    class Meta:
        constraints = [models.UniqueConstraint(fields=["trace", "number"], name="run_number_unique_in_trace")]

    def __str__(self) -> str:
        return f"Run {self.number} of {self.trace.trace_id}"

    def get_absolute_url(self) -> str:
        project = self.trace.project
        return reverse("run", args=[project.tenant.slug, project.slug, self.trace.trace_id, self.number])

    @property
    def violations(self) -> int:
        return self.critical + self.moderate + self.low

    @property
    def allows_merge(self) -> bool:
        return self.status in (Status.PASSED, Status.WARNED)

    @property
    def is_of_urls(self) -> bool:
        return hasattr(self, "site")

    @property
    def is_of_uploaded_documents(self) -> bool:
        """Then nothing is merged, and pages do not speak of it."""
        return self.queue == Queue.DOCUMENT and not (self.branch or self.commit)

    def last_reported(self) -> "Run | None":
        """The latest of the trace's earlier runs that has a report."""
        return self.trace.runs.filter(number__lt=self.number).exclude(report=None).order_by("number").last()

    def covers(self, path: str) -> bool:
        """Whether the file would have been sent, if it existed."""
        return path in self.removed or any(not folder or path.startswith(f"{folder}/") for folder in self.folders)

    def record(self, name: str, message: str, actor: Actor | None = None, **data: Any) -> None:
        context = {
            "traceId": self.trace.trace_id,
            "tenantId": self.trace.project.tenant.slug,
            "environment": self.environment or None,
            "mode": self.mode,
            "moduleId": self.module_id or None,
            "run": self.number,
            "branch": self.branch or None,
            "commit": self.commit or None,
            "studioView": self.studio_view,
        }
        events.record(self.trace.timeline, name, message, context | data, actor)

    def on_requeued(self) -> None:
        Run.objects.filter(pk=self.pk).update(files_done=0)
        self.record("AuditInterrupted", f"Run {self.number} was interrupted, and will start again.")

    def on_failed(self) -> None:
        Run.objects.filter(pk=self.pk).update(status=Status.INCOMPLETE, reasons=[self.error])
        lock_project(self.trace.project)
        run_failed.send(Run, run=self)
        # The timeline keeps names out of its messages, so that they can be erased.
        cause = "It was cancelled." if self.cancelled_by else self.error
        self.record("AccessibilityCheckFailed", f"Run {self.number} could not finish. {cause}", status="incomplete")
        gate_changed.send(Run, project=self.trace.project)
        transaction.on_commit(self.drop_chunks, robust=True)  # not sooner: a chunk locks its own row, then its run's

    def drop_chunks(self) -> None:
        """For a run that has ended. Workers that hold one of them find their lease gone, and stop."""
        self.chunks.only("run").delete()  # without their results


class RunInput(models.Model):
    """A file that a run was given: markup to audit, or a stylesheet, image or layout beside it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="inputs")
    path = models.CharField(max_length=800)
    blob = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")
    is_target = models.BooleanField()
    error = models.CharField(max_length=300, blank=True)  # why the sender could not send it; then there is no blob
    is_carried_over = models.BooleanField(default=False)  # from the version before, since this one left it out
    module_id = models.CharField(max_length=800, blank=True)  # the sender's name for it, if it was carried over

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "path"], name="input_path_unique_in_run")]

    def __str__(self) -> str:
        return self.path
