"""How each branch and each uploaded folder stands now, kept apart from the history of runs."""

from django.db import models

from audits.models.results import AuditedFile, FindingKind, StoredFinding
from audits.models.traces import Run, Trace
from studio.files.models import Blob
from studio.projects.models import Project


class Branch(models.Model):
    """Files that are audited again and again: a repository's branch has a `name`, and uploads have a `folder`."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="branches")
    name = models.CharField(max_length=255, blank=True)
    folder = models.CharField(max_length=255, blank=True)
    latest_run = models.ForeignKey(Run, models.PROTECT, related_name="+")
    score = models.PositiveSmallIntegerField(null=True)  # over all its files, whichever run audited them
    listing = models.JSONField(null=True)  # a copy of the gate's answer, which only audits.gate.listing writes
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "branches"
        constraints = [models.UniqueConstraint(fields=["project", "name", "folder"], name="branch_unique_in_project")]

    def __str__(self) -> str:
        return self.name or self.folder


class BranchFile(models.Model):
    """A file that fails keeps its last findings and score."""

    branch = models.ForeignKey(Branch, models.CASCADE, related_name="files")
    file = models.ForeignKey(AuditedFile, models.PROTECT, related_name="current_in")
    path = models.CharField(max_length=800)
    module_id = models.CharField(max_length=800)
    ui_type = models.CharField(max_length=20)
    status = models.CharField(max_length=10)
    digest = models.CharField(max_length=64, blank=True)
    score = models.PositiveSmallIntegerField(null=True)
    grade = models.CharField(max_length=1, blank=True)
    critical = models.PositiveIntegerField(default=0)
    moderate = models.PositiveIntegerField(default=0)
    low = models.PositiveIntegerField(default=0)
    known = models.JSONField(default=dict)  # a KnownFile: what a run compares with
    verdict = models.CharField(max_length=20, blank=True)  # the one that it would get alone, as of the latest decision
    # What is no debt, by identity: new or regressed. On the target branch, what came after the first baseline.
    # In a folder, everything.
    unforgiven = models.JSONField(default=dict)
    forgiven_score = models.PositiveSmallIntegerField(null=True)  # its score before any of those came
    sent_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["branch", "path"], name="file_path_unique_in_branch")]

    def __str__(self) -> str:
        return self.path


class CurrentFinding(models.Model):
    branch = models.ForeignKey(Branch, models.CASCADE, related_name="findings", db_index=False)
    file = models.ForeignKey(BranchFile, models.CASCADE, related_name="findings")
    finding = models.ForeignKey(StoredFinding, models.PROTECT, related_name="current_in")
    kind = models.CharField(max_length=12, choices=FindingKind)
    rule_id = models.CharField(max_length=100)
    severity = models.CharField(max_length=10)
    confidence = models.CharField(max_length=10)
    fingerprint = models.CharField(max_length=128)
    change = models.CharField(max_length=10, blank=True)
    first_seen_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["branch", "kind", "rule_id", "severity"])]

    def __str__(self) -> str:
        return f"{self.rule_id} in {self.file.path}"


class SettingsFile(models.Model):
    """A policy, scan config or ignore file as the project's target branch has it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="settings_files")
    path = models.CharField(max_length=800)
    blob = models.ForeignKey(Blob, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "path"], name="settings_path_unique_in_project")]

    def __str__(self) -> str:
        return self.path


class PinnedBaseline(models.Model):
    """A run that the project compares with, instead of its target branch."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    run = models.ForeignKey(Run, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.run)


class FixSincePin(models.Model):
    """A finding of the pinned run that a later run no longer had. If it comes back, it has regressed."""

    pin = models.ForeignKey(PinnedBaseline, models.CASCADE, related_name="fixes")
    trace = models.ForeignKey(Trace, models.CASCADE, null=True, related_name="+")  # if only that change has fixed it
    fingerprint = models.CharField(max_length=128)

    def __str__(self) -> str:
        return self.fingerprint
