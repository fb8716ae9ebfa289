"""A finished run's report, as rows that can be filtered and counted."""

from functools import cached_property

import msgspec
from django.db import models

from audits.engine.documents.formats import ENDINGS
from audits.engine.findings import INFERRED_TAGS, Finding
from audits.models.traces import Run
from studio.files.models import Blob


class AuditedFile(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="files")
    path = models.CharField(max_length=800)
    module_id = models.CharField(max_length=800)
    ui_type = models.CharField(max_length=20)
    status = models.CharField(max_length=10)
    error = models.TextField(blank=True)
    digest = models.CharField(max_length=64, blank=True)
    unreadable = models.TextField(blank=True)
    score = models.PositiveSmallIntegerField(null=True)
    grade = models.CharField(max_length=1, blank=True)
    violations = models.PositiveIntegerField()
    not_checked = models.JSONField(default=list)
    source = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "path"], name="file_path_unique_in_run")]

    def __str__(self) -> str:
        return self.path

    @property
    def document_url(self) -> str | None:
        """Word, Excel, PowerPoint and PDF files have a page of their own."""
        return f"{self.run.get_absolute_url()}documents/{self.pk}/" if self.ui_type in ENDINGS else None

    @property
    def tags_url(self) -> str | None:
        """A PDF's tag editor."""
        return f"{self.document_url}tags/" if self.ui_type == "pdf" and self.source_id else None

    @property
    def has_unconfirmed_tags(self) -> bool:
        return any(entry["check"] == INFERRED_TAGS for entry in self.not_checked)

    def not_checked_by_reason(self) -> dict[str, list[str]]:
        checks: dict[str, list[str]] = {}
        for entry in self.not_checked:
            checks.setdefault(entry["reason"], []).append(entry["check"])
        return checks


class FindingKind(models.TextChoices):
    VIOLATION = "violation", "Findings"
    NEEDS_REVIEW = "review", "Needs review"
    SUPPRESSED = "suppressed", "Suppressed"


class StoredFinding(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="findings")
    file = models.ForeignKey(AuditedFile, models.CASCADE, related_name="findings")
    number = models.PositiveIntegerField()  # its place in the run: by kind, severity, rule, path and line
    kind = models.CharField(max_length=12, choices=FindingKind)
    rule_id = models.CharField(max_length=100)
    severity = models.CharField(max_length=10)
    confidence = models.CharField(max_length=10)
    blocks = models.BooleanField()
    change = models.CharField(max_length=10, blank=True)
    fingerprint = models.CharField("finding id", max_length=128, db_index=True)
    line = models.PositiveIntegerField(null=True)
    data = models.JSONField()  # the whole entry, as the JSON report has it
    picture = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name = "finding"
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="finding_number_unique_in_run")]
        indexes = [models.Index(fields=["rule_id", "run"])]

    def __str__(self) -> str:
        return f"{self.rule_id} in {self.file.path}"

    def get_absolute_url(self) -> str:
        return f"{self.run.get_absolute_url()}findings/{self.number}/"

    @property
    def place(self) -> str:
        if self.line:
            return f"{self.file.path}:{self.line}"
        return ", ".join(filter(None, [self.file.path, self.details.location]))

    @cached_property
    def details(self) -> Finding:
        return msgspec.convert(self.data, Finding)
