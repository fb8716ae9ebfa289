from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from audits.analysis.decisions import Mark
from audits.analysis.insights.themes import title_of
from audits.analysis.unread import NOT_AUDITED
from audits.models.traces import Run, Trace
from studio.phrases import counted
from studio.projects.models import Project, Role, User


class Scope(models.TextChoices):
    FINDING = "finding", "This finding"
    MODULE = "module", "This rule in this module"
    FILE = "file", "A file that could not be audited"
    TRACE = "trace", "All that blocks this trace"
    CHOSEN = "chosen", "Chosen findings, in this trace"
    GATE = "gate", "The whole gate"  # an admin's switch


class OverrideState(models.TextChoices):
    REQUESTED = "requested"
    APPROVED = "approved"
    DECLINED = "declined"
    REVOKED = "revoked"
    EXPIRED = "expired"


STANDING_SCOPES = (Scope.FINDING, Scope.MODULE)  # they follow their findings to other traces


def findings_and_files(marks: int, unread: int) -> str:
    """Says what some marks cover, of which `unread` are on files that could not be audited."""
    files = f"{counted(unread, 'file')} that could not be audited"
    if marks == unread > 0:
        return files
    return counted(marks - unread, "finding") + (f" and {files}" if unread else "")


class OverrideQuery(models.QuerySet["Override"]):
    """These go by the clock, so an override ends on time even when nothing has yet marked it expired."""

    def unexpired(self) -> "OverrideQuery":
        return self.exclude(expires_at__lte=timezone.now())

    def in_force(self) -> "OverrideQuery":
        return self.unexpired().filter(state=OverrideState.APPROVED)

    def waiting(self) -> "OverrideQuery":
        return self.unexpired().filter(state=OverrideState.REQUESTED)


class Override(models.Model):
    """Leave to merge in spite of some findings. What it covers and why never change; only its state does."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="overrides")
    number = models.PositiveIntegerField()
    trace = models.ForeignKey(Trace, models.SET_NULL, null=True, related_name="overrides")  # where it was asked for
    folder = models.CharField(max_length=255, blank=True)  # that its files lie in, if they were uploaded
    applied_to = models.ManyToManyField(Run, related_name="+")

    scope = models.CharField(max_length=10, choices=Scope)
    rule_id = models.CharField(max_length=100, blank=True)
    module_id = models.CharField(max_length=800, blank=True)
    marks = models.JSONField(default=list)
    reason = models.TextField()
    is_false_alarm = models.BooleanField(default=False)
    risk_accepted = models.BooleanField(default=False)
    linked_issue = models.CharField(max_length=300, blank=True)
    expires_at = models.DateTimeField(null=True)
    retries_when_approved = models.BooleanField(default=False)

    state = models.CharField(max_length=10, choices=OverrideState, default=OverrideState.REQUESTED, db_index=True)
    requested_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    requested_through = models.CharField(max_length=200, blank=True)  # when no person asked: a token, or a comment
    requester_role = models.CharField(max_length=20, choices=Role, blank=True)
    requested_at = models.DateTimeField(auto_now_add=True)
    # In a regulated tenant, a request that no known person made takes two approvers.
    first_approved_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    first_approved_at = models.DateTimeField(null=True)
    approved_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    approved_at = models.DateTimeField(null=True)
    ended_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    ended_at = models.DateTimeField(null=True)
    note = models.TextField(blank=True)  # given with the latest decision

    objects = OverrideQuery.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="override_number_unique_in_project")]

    def __str__(self) -> str:
        return f"Override {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("override", args=[self.project.tenant.slug, self.project.slug, self.number])

    @cached_property
    def covered(self) -> list[Mark]:
        return msgspec.convert(self.marks, list[Mark])

    @property
    def current_state(self) -> str:
        is_open = self.state in (OverrideState.REQUESTED, OverrideState.APPROVED)
        return (
            OverrideState.EXPIRED if is_open and self.expires_at and self.expires_at <= timezone.now() else self.state
        )

    @property
    def subject(self) -> str:
        if self.scope == Scope.GATE:
            return "the whole gate"
        if self.scope == Scope.FILE:
            return f"{self.covered[0].path}, which could not be audited"
        findings = findings_and_files(len(self.marks), sum(mark.rule_id == NOT_AUDITED for mark in self.covered))
        if self.scope == Scope.CHOSEN:
            return f"{findings} chosen in one trace"
        if self.scope == Scope.TRACE:
            return f"what blocks one trace ({findings})"
        paths = {mark.path for mark in self.covered}
        place = paths.pop() if len(paths) == 1 else self.module_id
        return f"“{title_of(self.rule_id).rstrip('.')}” in {place}" + (f" ({findings})" if len(self.marks) > 1 else "")

    @property
    def requester(self) -> str:
        return str(self.requested_by or self.requested_through or "an erased person")

    @property
    def first_approver(self) -> str | None:
        if self.first_approved_by:
            return str(self.first_approved_by)
        return "an erased person" if self.first_approved_at else None

    @property
    def needs_two_approvers(self) -> bool:
        """Nobody knows who wrote a comment or used a project's token, so they might be the approver."""
        return self.project.tenant.is_regulated and self.requested_by_id is None

    @property
    def issue_url(self) -> str | None:
        return self.linked_issue if self.linked_issue.startswith(("https://", "http://")) else None
