import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from studio.projects.models import Project
from studio.sealing import SealBroken, unseal_text
from studio.timeline.models import Event

SEAL_PURPOSE = "outgoing webhooks"


class Webhook(models.Model):
    """An address that is told of a project's events."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="webhooks")
    name = models.CharField(max_length=100)
    origin = models.CharField(max_length=300)
    sealed_url = models.TextField()  # many services put a key in the path
    sealed_secret = models.TextField()
    sealed_previous_secret = models.TextField(blank=True)
    secret_replaced_at = models.DateTimeField(null=True)
    events = models.JSONField(default=list)  # empty for all
    is_paused = models.BooleanField(default=False)
    # The row outlives its removal for a while, so that work which is adding a delivery to it can still commit.
    removed_at = models.DateTimeField(null=True)
    leased_until = models.DateTimeField(default=timezone.now)  # one sender has it to itself until then
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("webhook", args=[self.project.tenant.slug, self.project.slug, self.pk])

    @property
    def url(self) -> str:
        """Empty if the studio's secret key has changed since it was saved."""
        try:
            return unseal_text(self.sealed_url, SEAL_PURPOSE)
        except SealBroken:
            return ""


class DeliveryState(models.TextChoices):
    PENDING = "pending", "Waiting"
    DELIVERED = "delivered"
    FAILED = "failed"


class Delivery(models.Model):
    """One event for one webhook. It keeps no copy of the event, so erasure and retention need not look here."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    event = models.ForeignKey(Event, models.CASCADE, related_name="deliveries")
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    state = models.CharField(max_length=10, choices=DeliveryState, default=DeliveryState.PENDING)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)  # once it has ended, when that was
    failures = models.PositiveSmallIntegerField(default=0)  # since it was last queued
    attempts = models.JSONField(default=list)  # the latest ones, oldest first

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(fields=["webhook", "due_at"], condition=models.Q(state="pending"), name="pending_deliveries")
        ]

    def __str__(self) -> str:
        return f"{self.event.name} to {self.webhook}"

    def get_absolute_url(self) -> str:
        return f"{self.webhook.get_absolute_url()}deliveries/{self.pk}/"
