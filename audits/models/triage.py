"""What reviewers add to findings and traces."""

from django.db import models

from audits.models.traces import Trace
from studio.projects.models import Project, User


class Answer(models.Model):
    """A person's verdict on what a program could not decide. A later answer outranks it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="answers")
    fingerprint = models.CharField(max_length=128, db_index=True)
    mark = models.JSONField()
    folder = models.CharField(max_length=255, blank=True)  # that its file lies in, if that was uploaded
    passes = models.BooleanField()
    note = models.TextField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return "Pass" if self.passes else "Fail"


class Note(models.Model):
    trace = models.ForeignKey(Trace, models.CASCADE, related_name="notes")
    module_id = models.CharField(max_length=800, blank=True)  # empty when it is about the whole trace
    text = models.TextField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    written_through = models.CharField(max_length=200, blank=True)  # a token, when no person wrote it
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Assignment(models.Model):
    """It follows its finding from run to run."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="assignments")
    fingerprint = models.CharField(max_length=128)
    folder = models.CharField(max_length=255, blank=True)  # files of one name in two folders share fingerprints
    owner = models.ForeignKey(User, models.CASCADE, related_name="assignments")
    due = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "fingerprint", "folder"], name="one_owner_in_folder")]

    def __str__(self) -> str:
        return f"{self.fingerprint}: {self.owner}"
