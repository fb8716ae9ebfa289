from django.db import models

from audits.models import Run
from studio.files.models import Blob
from studio.projects.models import Project, Tenant


class Variant(models.Model):
    """One version of a repaired component, kept for every project of its tenant."""

    tenant = models.ForeignKey(Tenant, models.PROTECT, related_name="variants")
    name = models.CharField(max_length=100)
    version = models.PositiveIntegerField()
    content = models.ForeignKey(Blob, models.PROTECT, related_name="+")
    ui_type = models.CharField(max_length=20)
    score = models.PositiveSmallIntegerField()
    mends = models.JSONField(default=list)  # rule ids

    # The component that it repairs is known by its place, or by its bytes.
    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    path = models.CharField(max_length=800)
    original_digest = models.CharField(max_length=64)

    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")  # whose review made it
    saved_by = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)
    deprecated_at = models.DateTimeField(null=True)
    deprecated_by = models.CharField(max_length=200, blank=True)
    deprecated_because = models.TextField(blank=True)

    class Meta:
        ordering = ["name", "-version"]
        constraints = [models.UniqueConstraint(fields=["tenant", "name", "version"], name="variant_version_once")]

    def __str__(self) -> str:
        return f"{self.name}, version {self.version}"

    def read(self) -> bytes:
        return self.content.read()


class Palette(models.Model):
    """The colours from which a project's contrast fixes choose."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="palette")
    design_tokens = models.TextField(blank=True)
    substitutions = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Design tokens of {self.project}"
