from functools import cached_property

import msgspec
from django.db import models

from audits.models import Run, Trace
from audits.repairs.models.library import Variant
from audits.repairs.steps import Step, Task, steps_for


class PlanState(models.TextChoices):
    ISSUED = "issued"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    RESOLVED = "resolved"


OPEN_STATES = (PlanState.ISSUED, PlanState.ACCEPTED)


class FixPlan(models.Model):
    """Work on one file that is handed to its author."""

    trace = models.ForeignKey(Trace, models.CASCADE, related_name="fix_plans")
    number = models.PositiveIntegerField()
    run = models.ForeignKey(Run, models.CASCADE, related_name="+")  # the latest that it was drawn from
    path = models.CharField(max_length=800)
    module_id = models.CharField(max_length=800)
    ui_type = models.CharField(max_length=20)
    tasks = models.JSONField(default=list)
    reason = models.TextField()
    variant = models.ForeignKey(Variant, models.SET_NULL, null=True, related_name="+")
    starter = models.CharField(max_length=40, blank=True)  # one of our own variants, where the tenant has none

    state = models.CharField(max_length=10, choices=PlanState, default=PlanState.ISSUED)
    answered_by = models.CharField(max_length=200, blank=True)
    answer = models.TextField(blank=True)
    resolved_in = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["trace", "number"], name="plan_number_unique_in_trace")]

    def __str__(self) -> str:
        return f"Fix plan {self.number}"

    def get_absolute_url(self) -> str:
        return f"{self.trace.get_absolute_url()}plans/{self.number}/"

    @property
    def is_open(self) -> bool:
        return self.state in OPEN_STATES

    @property
    def task_list(self) -> list[Task]:
        return msgspec.convert(self.tasks, list[Task])

    @cached_property
    def steps(self) -> list[Step]:
        return steps_for(self.task_list)


class Attempt(models.Model):
    """A finished run of a trace that is being repaired, with where the retry rules stood after it."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="repair_attempt")
    findings_digest = models.CharField(max_length=64)
    files_digest = models.CharField(max_length=64)
    failures = models.PositiveIntegerField()  # in a row, up to and with this one
    repeats = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")  # whose findings it returned to
    loop_reviewed_by = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Attempt in {self.run}"
