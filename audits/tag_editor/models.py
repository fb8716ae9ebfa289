from django.conf import settings
from django.db import models

from audits.models import AuditedFile
from studio.files.models import Blob
from studio.jobs.models import Job
from studio.jobs.queues import Queue


class Draft(models.Model):
    """The work on one PDF's tags. It serves each run of the trace that has the same file, and changes in `locked`."""

    file = models.OneToOneField(AuditedFile, models.CASCADE, related_name="+")  # retention deletes it with this run
    source = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")  # with a text layer, if it is a scan
    reading = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")
    revision = models.PositiveIntegerField(default=0)  # rises with each correction, undo and redo

    def __str__(self) -> str:
        return f"Tags of {self.file}"


class Correction(models.Model):
    """One step that can be undone. It stores its result, so that it means the same after an upgrade."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="corrections")
    summary = models.TextField()
    block = models.TextField(blank=True)  # the id of the one to show after an undo or redo
    change = models.TextField()  # a Change, as JSON
    is_undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.summary


class TagJob(Job):
    """Reads a draft's blocks, or writes one revision of them into the file."""

    task_name = "tag_editor.work"
    queue_name = Queue.DOCUMENT
    tenant_path = "draft__file__run__trace__project__tenant"

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="jobs")
    revision = models.PositiveIntegerField(null=True)  # none for reading
    confirmed = models.BooleanField(default=False)
    claims_pdfua = models.BooleanField(default=False)
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    output = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Tag job {self.pk}"
