import hashlib
import uuid

import msgspec
from django.db import models
from django.urls import reverse

from audits.integrations.forges import FORGES
from audits.integrations.forges.base import Forge, MergeGroup, Proposal
from audits.integrations.forges.errors import Refused
from audits.models import Run, Trace
from audits.signals import delivery_failed
from studio.files.models import Blob
from studio.jobs.models import DelayableJob, JobState
from studio.jobs.queues import Queue
from studio.projects.models import Project
from studio.sealing import SealBroken, unseal_text

TOKEN_PURPOSE, SECRET_PURPOSE = "forge-token", "forge-webhook-secret"
TARGET_BRANCH = 0  # in place of a pull request's number
POLL = "poll"  # the event of a delivery that asks the forge what is new


class Connection(models.Model):
    """A project's repository. Its address never changes, so the token can never be led elsewhere."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="connection")
    service = models.CharField(max_length=20, choices=[(key, it.name) for key, it in FORGES.items()])
    api_url = models.CharField(max_length=300)
    repository = models.CharField(max_length=255)
    sealed_token = models.TextField()
    sealed_secret = models.TextField()
    key = models.UUIDField(default=uuid.uuid4, unique=True)  # in the webhook's address
    studio_url = models.CharField(max_length=300)  # kept, because a worker need not know the studio's address
    created_at = models.DateTimeField(auto_now_add=True)
    forged_at = models.DateTimeField(null=True)  # when a webhook last came without the secret
    paused_until = models.DateTimeField(null=True)  # by the forge's rate limit
    needs_posting = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.repository} on {self.forge_class.name}"

    def get_absolute_url(self) -> str:
        return reverse("pull-requests", args=[self.project.tenant.slug, self.project.slug])

    @property
    def forge_class(self) -> type[Forge]:
        return FORGES[self.service]

    @property
    def hook_url(self) -> str:
        return self.studio_url + reverse("forge-webhook", args=[self.key])

    @property
    def status_name(self) -> str:
        return f"a11y-studio/{self.project.slug}"

    def listed_deliveries(self) -> "models.QuerySet[Delivery]":
        """The newest first. A poll shows only through what it finds."""
        return self.deliveries.exclude(event=POLL).order_by("-pk")

    def last_poll(self) -> "Delivery | None":
        return self.deliveries.filter(event=POLL).exclude(finished_at=None).order_by("pk").last()

    def name_of(self, number: int) -> str:
        return f"{self.forge_class.noun} {self.forge_class.sign}{number}"

    def forge(self) -> Forge:
        try:
            return self.forge_class(self.api_url, self.repository, unseal_text(self.sealed_token, TOKEN_PURPOSE))
        except SealBroken as error:
            raise Refused("The access token was stored under another secret key. Enter it again.") from error


class PullRequest(models.Model):
    connection = models.ForeignKey(Connection, models.CASCADE, related_name="pull_requests")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=200, blank=True)
    url = models.TextField(blank=True)
    is_open = models.BooleanField(default=True)
    head = models.OneToOneField("Check", models.SET_NULL, null=True, related_name="+")
    trace = models.OneToOneField(Trace, models.SET_NULL, null=True, related_name="pull_request")
    may_have_comment = models.BooleanField(default=False)
    comment_id = models.PositiveBigIntegerField(null=True)
    comment_digest = models.CharField(max_length=64, blank=True)  # of what it says; empty while that is not known
    problem = models.TextField(blank=True)  # why its status or comment could not be posted

    class Meta:
        constraints = [models.UniqueConstraint(fields=["connection", "number"], name="pull_request_number_unique")]

    def __str__(self) -> str:
        return self.connection.name_of(self.number)

    @property
    def trace_name(self) -> str:
        """It names the repository too, or another's pull request of this number would inherit the overrides."""
        place = f"{self.connection.api_url} {self.connection.repository.lower()}"
        return f"pr-{self.number}-{hashlib.sha256(place.encode()).hexdigest()[:6]}"

    def queued_check(self) -> "Check | None":
        """Of the commit that a merge queue last made from the head."""
        return self.checks.filter(is_merge_group=True, pk__gt=self.head_id or 0).order_by("pk").last()

    def newest_check(self) -> "Check | None":
        """The head, unless a webhook told of a commit that the forge has not confirmed yet. That one is never saved."""
        deliveries = self.connection.deliveries.filter(number=self.number).order_by("pk")
        latest, head = deliveries.last(), self.head
        if head is None or latest is None or latest.state == JobState.FINISHED:
            return head
        told = deliveries.exclude(said=None).last()
        said = told.proposal if told else None
        if said is None or not said.is_open or (said.commit, said.base) == (head.commit, head.base):
            return head
        stage, note = (Stage.FAILED, latest.error) if latest.has_ended else (Stage.FETCHING, "")
        return Check(pull_request=self, commit=said.commit, base=said.base, stage=stage, note=note)


class Stage(models.TextChoices):
    FETCHING = "fetching"
    SENT = "sent"  # to a run, which now speaks for it
    IRRELEVANT = "irrelevant"
    FAILED = "failed"


class Check(models.Model):
    """One commit of a pull request, held against one base branch. It has a status of its own."""

    pull_request = models.ForeignKey(PullRequest, models.CASCADE, related_name="checks")
    commit = models.CharField(max_length=64)
    base = models.CharField(max_length=255)
    branch = models.CharField(max_length=255)
    fork = models.PositiveBigIntegerField(null=True)
    is_merge_group = models.BooleanField(default=False)  # a merge queue made the commit, so it is never the head
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.FETCHING)
    note = models.TextField(blank=True)  # why it failed, or what was left out
    sent_at = models.DateTimeField(null=True)  # its run's, which a retry keeps
    posted = models.JSONField(null=True)  # the status that the forge has; null while that is not known
    restarts = models.PositiveIntegerField(default=0)  # each new pipeline of the commit needs the status again
    is_settled = models.BooleanField(default=False)  # the forge has a status that is not pending

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pull_request", "commit", "base"], name="commit_checked_once")]

    def __str__(self) -> str:
        return self.commit[:7]

    @classmethod
    def deciding(cls, trace: Trace, commit: str | None = None) -> "Check | None":
        """For a pull request's trace: the check of its newest commit, or of the one given."""
        pull = PullRequest.objects.filter(trace=trace).first()
        newest = pull.newest_check() if pull else None
        if newest is None or commit is None or newest.commit == commit.lower():
            return newest
        return newest.pull_request.checks.filter(commit=commit.lower()).order_by("pk").last()

    def twins(self) -> "models.QuerySet[Check]":
        """The checks that share its status on the forge, in other pull requests."""
        alike = Check.objects.filter(commit=self.commit, base=self.base).exclude(pk=self.pk)
        return alike.filter(pull_request__connection=self.pull_request.connection_id)

    def run(self) -> Run | None:
        """The latest of this commit's own files. One of repaired or uploaded files does not speak for it."""
        if self.stage != Stage.SENT or self.sent_at is None:
            return None
        own = Run.objects.filter(trace__pull_request=self.pull_request_id, sent_at=self.sent_at, moves_branch=True)
        return own.select_related("trace__project__tenant").order_by("number").last()

    def as_proposal(self) -> Proposal:
        pull = self.pull_request
        return Proposal(
            number=pull.number,
            title=pull.title,
            url=pull.url,
            is_open=pull.is_open,
            commit=self.commit,
            branch=self.branch,
            base=self.base,
            fork=self.fork,
        )


class Delivery(DelayableJob):
    """A webhook, a poll or a person's request: a reason to look at a pull request or at the target branch."""

    task_name = "integrations.handle_delivery"
    queue_name = Queue.LIGHT
    tenant_path = "connection__project__tenant"

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="deliveries")
    key = models.CharField(max_length=100, blank=True)
    event = models.CharField(max_length=60)
    number = models.PositiveIntegerField(null=True)  # a pull request's, or TARGET_BRANCH. Null for anything else
    said = models.JSONField(null=True)  # the Proposal in the webhook, which may be out of date by now
    said_group = models.JSONField(null=True)  # the MergeGroup in the webhook
    restarted_commit = models.CharField(max_length=64, blank=True)
    is_forced = models.BooleanField(default=False)  # to audit what has been audited already
    tries = models.PositiveSmallIntegerField(default=0)
    outcome = models.TextField(blank=True)
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["connection", "key"]), models.Index(fields=["connection", "number"])]

    def __str__(self) -> str:
        return f"Delivery {self.pk}"

    @property
    def proposal(self) -> Proposal | None:
        return msgspec.convert(self.said, Proposal | None)

    @property
    def merge_group(self) -> MergeGroup | None:
        return msgspec.convert(self.said_group, MergeGroup | None)

    @property
    def subject(self) -> str:
        if group := self.merge_group:
            return f"{self.connection.name_of(group.number)} in the merge queue"
        if self.number == TARGET_BRANCH:
            return "the target branch"
        return self.connection.name_of(self.number) if self.number else ""

    @property
    def is_overtaken(self) -> bool:
        """A later one asks the forge later, so only the latest can be sure to see the newest commit."""
        later = self.connection.deliveries.filter(number=self.number, pk__gt=self.pk)
        return self.number is not None and later.exists()

    def on_failed(self) -> None:
        delivery_failed.send(Delivery, delivery=self)


class Posting(DelayableJob):
    """Brings a repository's statuses and comments up to date. One at a time, so that none arrives out of order."""

    task_name = "integrations.post_verdicts"
    queue_name = Queue.LIGHT
    tenant_path = "connection__project__tenant"

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="postings")
    tries = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["connection"],
                condition=models.Q(state__in=[JobState.QUEUED, JobState.RUNNING]),
                name="one_posting_at_a_time",
            )
        ]

    def __str__(self) -> str:
        return f"Posting {self.pk}"


class FetchedFile(models.Model):
    """Content that need not be downloaded again."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="fetched_files")
    git_id = models.CharField(max_length=64)
    blob = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")  # null if it is too large
    fetched_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["connection", "git_id"], name="file_fetched_once")]

    def __str__(self) -> str:
        return self.git_id
