from functools import cached_property
from typing import Any

import msgspec
from django.db import models

from audits.engine.edits.model import Hunk
from audits.engine.findings import Choice
from audits.engine.fixes.answers.given import reason_with_value
from audits.models import Run, StoredFinding
from studio.files.models import Blob
from studio.jobs.models import Job, JobState

APPLIED_UNVERIFIED = models.Q(applied=True, not_compared__0__isnull=False)


class FixMode(models.TextChoices):
    AUTO = "auto"
    SUGGEST_ONLY = "suggest-only"
    FE_SUPPORT = "fe-support"


class Review(models.Model):
    """The fixes proposed for one finished run, and what people made of them. The run itself never changes."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="review")
    fix_mode = models.CharField(max_length=20, choices=FixMode)
    revision = models.PositiveIntegerField(default=0)  # rises with each decision that the engine must act on
    outcome = models.OneToOneField("Verification", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Fixes for {self.run}"

    def get_absolute_url(self) -> str:
        return f"{self.run.get_absolute_url()}review/"

    @property
    def is_current(self) -> bool:
        return self.run.trace.latest_run_id == self.run_id

    @property
    def is_settled(self) -> bool:
        """The outcome is that of the decisions as they stand."""
        return self.outcome is not None and self.outcome.revision == self.revision

    @property
    def is_verified(self) -> bool:
        """Settled, and every fix in the repaired files is verified."""
        return self.is_settled and not self.fixes.filter(APPLIED_UNVERIFIED).exists()

    @property
    def error(self) -> str:
        latest = self.verifications.latest("pk")
        return latest.error if latest.state == JobState.FAILED else ""


class Verification(Job):
    """One turn of the engine: it proposes what is due, applies the accepted fixes to a copy, and audits the copy."""

    task_name = "repairs.verify"
    tenant_path = "review__run__trace__project__tenant"

    review = models.ForeignKey(Review, models.CASCADE, related_name="verifications")
    revision = models.PositiveIntegerField(null=True)  # the review's, when the engine read its decisions
    evidence = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")  # none if no file changed

    def __str__(self) -> str:
        return f"Verification {self.pk}"

    def on_failed(self) -> None:
        run = self.review.run
        run.record("FixVerificationFailed", f"The fixes for run {run.number} could not be verified. {self.error}")


class RepairedFile(models.Model):
    verification = models.ForeignKey(Verification, models.CASCADE, related_name="files")
    path = models.CharField(max_length=800)
    original = models.ForeignKey(Blob, models.PROTECT, related_name="+")
    repaired = models.ForeignKey(Blob, models.PROTECT, related_name="+")
    score = models.PositiveSmallIntegerField(null=True)  # none for a file that is not audited, such as a stylesheet
    critical = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["path"]

    def __str__(self) -> str:
        return self.path


class Decision(models.TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    IGNORED = "ignored"
    REGENERATING = "regenerating"
    PLANNED = "planned"  # left to the author, in a fix plan


LEFT_OUT = models.Q(decision=Decision.ACCEPTED) & ~models.Q(problem="")


class ProposedFix(models.Model):
    """What can be done about one finding. It is written only inside `locked`."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="fixes")
    finding = models.OneToOneField(StoredFinding, models.CASCADE, related_name="proposed_fix")
    number = models.PositiveIntegerField()  # its finding's

    # The engine's proposal
    grade = models.CharField(max_length=10)
    reason = models.TextField()
    hunks = models.JSONField(default=list)
    question = models.TextField(blank=True)
    choices = models.JSONField(default=list)
    may_be_other = models.BooleanField(default=False)
    table = models.JSONField(default=list)
    expression_example = models.TextField(blank=True)
    value = models.TextField(blank=True)  # what it writes
    may_be_blank = models.BooleanField(default=False)
    subject = models.TextField(blank=True)
    describes_image = models.BooleanField(default=False)
    other_ways = models.PositiveSmallIntegerField(default=0)
    picture_after = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")
    preview = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")  # of what the question is about
    preview_is_svg = models.BooleanField(default=False)

    # An answer that is saved as it is typed, and is not applied yet
    typed = models.TextField(blank=True)
    typed_is_expression = models.BooleanField(default=False)

    # What people decided
    decision = models.CharField(max_length=20, choices=Decision, default=Decision.OPEN)
    decided_by = models.CharField(max_length=200, blank=True)  # empty for the studio
    answer = models.TextField(blank=True)
    is_expression = models.BooleanField(default=False)
    passed_over = models.PositiveSmallIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)  # rises with each decision, so that a stale one is noticed

    # What trying it on a copy showed
    applied = models.BooleanField(default=False, db_column="verified")  # it is in the repaired files
    not_compared = models.JSONField(default=list, null=True)  # none from version 0.1.0, which compared only findings
    problem = models.TextField(blank=True)
    comes_with_another = models.BooleanField(default=False)  # an accepted fix mends this finding too

    stamp = models.PositiveIntegerField(default=0)  # rises with any change, so that open pages know what to redraw

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["review", "number"], name="fix_number_unique_in_review")]

    def __str__(self) -> str:
        return f"{self.finding.rule_id} in {self.place}"

    def save(self, **kwargs: Any) -> None:
        self.stamp += 1
        super().save(**kwargs)

    def get_absolute_url(self) -> str:
        return f"{self.review.get_absolute_url()}?fix={self.number}"

    @property
    def place(self) -> str:
        finding = self.finding
        if finding.line:
            return f"{finding.file.path}:{finding.line}"
        return ", ".join(filter(None, [finding.file.path, finding.details.location]))

    @property
    def shared_as(self) -> str | int:
        """The same for the places that one answer serves."""
        return self.subject if self.subject and not self.choices else self.number

    @property
    def has_picture(self) -> bool:
        return bool(self.preview_id or self.finding.picture_id)

    @property
    def picture(self) -> Blob | None:
        return self.preview or self.finding.picture

    @property
    def context(self) -> str:
        """The wording or markup that is there now."""
        return next((it.before.strip() for it in self.changes), "")

    @property
    def state(self) -> str:
        if self.decision != Decision.ACCEPTED:
            return self.decision
        if self.applied:
            return "applied" if self.not_compared else "verified"
        return "unverified" if self.problem else "verifying"

    @property
    def verified(self) -> bool:
        return self.applied and not self.not_compared

    @property
    def options(self) -> list[Choice]:
        return msgspec.convert(self.choices, list[Choice])

    @property
    def summary(self) -> str:
        """What it does, with the value that it writes."""
        is_written = self.applied or self.grade != "input"
        return reason_with_value(self.reason, self.value, self.options) if is_written else self.reason

    @property
    def refusal(self) -> str:
        """Why the answer that was given could not be used."""
        return self.problem if self.grade == "input" and self.decision == Decision.ACCEPTED else ""

    @cached_property
    def changes(self) -> list[Hunk]:
        return msgspec.convert(self.hunks, list[Hunk])


class Note(models.Model):
    """A line in a fix's history: a decision or a comment. None is ever changed."""

    fix = models.ForeignKey(ProposedFix, models.CASCADE, related_name="notes")
    author = models.CharField(max_length=200, blank=True)  # empty for the studio
    action = models.CharField(max_length=20)
    text = models.TextField(blank=True)
    overtaken = models.BooleanField(default=False)  # someone else had decided first, so it took no effect
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.action} by {self.author}"


class RepairedTranscript(models.Model):
    file = models.OneToOneField(RepairedFile, models.CASCADE, related_name="transcript")
    before = models.JSONField()  # lines of text
    after = models.JSONField()
    is_cut = models.BooleanField()

    class Meta:
        app_label = "pages"  # its migrations are in audits.captures

    def __str__(self) -> str:
        return self.file.path
