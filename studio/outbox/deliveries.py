"""Putting events in the outbox, and taking old ones out."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from studio.outbox.catalogue import TEST_EVENT
from studio.outbox.models import Delivery, DeliveryState, Webhook
from studio.projects.access import Actor, require_admin
from studio.timeline.events import record_in_project
from studio.timeline.models import Event

DELIVERIES_STAY = timedelta(days=30)
REMOVED_WEBHOOKS_STAY = timedelta(hours=1)
ROWS_AT_A_TIME = 5000


def queue_event(event: Event, **_signal: Any) -> None:
    """Receives `event_recorded`, so an event and its deliveries are stored together or not at all."""
    if event.name != TEST_EVENT:
        webhooks = Webhook.objects.filter(project=event.timeline.project_id, removed_at=None)
        Delivery.objects.bulk_create(
            Delivery(webhook_id=key, event=event)
            for key, chosen in webhooks.values_list("pk", "events")
            if not chosen or event.name in chosen
        )


def deliveries_of(webhook: Webhook, state: str | None = None) -> QuerySet[Delivery]:
    deliveries = webhook.deliveries.select_related("event").order_by("-pk")
    return deliveries.filter(state=state) if state else deliveries


@transaction.atomic
def queue_test(actor: Actor, webhook: Webhook) -> Delivery:
    require_admin(actor, webhook.project)
    if webhook.is_paused:
        raise ValidationError("This webhook is paused. Resume it first.")
    event = record_in_project(webhook.project, TEST_EVENT, f"A test of the webhook “{webhook}”.", actor)
    return webhook.deliveries.create(event=event)


def redeliver(actor: Actor, delivery: Delivery) -> None:
    require_admin(actor, delivery.webhook.project)
    _queue_again(Delivery.objects.filter(pk=delivery.pk))
    delivery.refresh_from_db()


def redeliver_undelivered(actor: Actor, webhook: Webhook) -> int:
    """For when a receiver is back: those that were given up, and those that wait for a retry. Returns how many."""
    require_admin(actor, webhook.project)
    return _queue_again(webhook.deliveries.exclude(state=DeliveryState.DELIVERED))


def prune_deliveries() -> None:
    now = timezone.now()
    removed = Webhook.objects.filter(removed_at__lt=now - REMOVED_WEBHOOKS_STAY)
    for old in Delivery.objects.filter(due_at__lt=now - DELIVERIES_STAY), Delivery.objects.filter(webhook__in=removed):
        while old.filter(pk__in=old.values("pk")[:ROWS_AT_A_TIME]).delete()[0]:
            pass  # a few at a time, since SQLite has one writer
    removed.delete()


def _queue_again(deliveries: QuerySet[Delivery]) -> int:
    return deliveries.update(state=DeliveryState.PENDING, failures=0, due_at=timezone.now())
