"""Sends what is due, at least once. Any number of processes may do so at the same time.

A delivery is marked only after the receiver has answered, so a crash in between sends it again, with the same id.
These are not jobs: each webhook gets a thread of its own, so a silent receiver holds up no other, and no worker.
"""

import logging
import threading
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from studio.outbox.models import Delivery, DeliveryState, Webhook

logger = logging.getLogger(__name__)

MAX_THREADS = 32
THREAD_NAME = "webhook"
DELIVERIES_PER_TURN = 200
ATTEMPTS_LOGGED = 30


def send_due() -> list[threading.Thread]:
    """Starts sending, and does not wait. The webhooks that have waited longest go first."""
    if not settings.WEBHOOK_ORIGINS:
        return []
    room = max(MAX_THREADS - sum(thread.name == THREAD_NAME for thread in threading.enumerate()), 0)
    waiting = Webhook.objects.filter(Exists(_due().filter(webhook=OuterRef("pk"))), leased_until__lte=timezone.now())
    threads = [
        threading.Thread(target=_take_turn_apart, args=[webhook], name=THREAD_NAME, daemon=True)
        for webhook in waiting.order_by("leased_until")[:room]
    ]
    for thread in threads:
        thread.start()
    return threads


def take_turn(webhook: Webhook) -> None:
    """Sends one webhook's deliveries in order, until one fails. Does nothing if another sender was first."""
    due = _due().filter(webhook=webhook).select_related("webhook", "event__timeline__project__tenant")
    lease = timedelta(seconds=settings.WEBHOOK_TIMEOUT_SECONDS + settings.JOB_LEASE_SECONDS)
    if webhook.leased_until > timezone.now():
        return
    for _ in range(DELIVERIES_PER_TURN):
        if not _move_lease(webhook, timezone.now() + lease):
            return
        delivery = due.order_by("due_at", "pk").first()
        if delivery is None or not _send(delivery):
            break
    _move_lease(webhook, timezone.now())


def pending_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=DeliveryState.PENDING, webhook__is_paused=False, webhook__removed_at=None)


def _due() -> QuerySet[Delivery]:
    return pending_deliveries().filter(due_at__lte=timezone.now())


def _take_turn_apart(webhook: Webhook) -> None:
    try:
        take_turn(webhook)
    except Exception:
        logger.exception("Sending to webhook %d failed, and will be tried again.", webhook.pk)
    finally:
        connection.close()


def _move_lease(webhook: Webhook, until: datetime) -> bool:
    """Only if nobody else has moved it since we last saw it."""
    moved = Webhook.objects.filter(pk=webhook.pk, leased_until=webhook.leased_until).update(leased_until=until)
    webhook.leased_until = until
    return bool(moved)


def _send(delivery: Delivery) -> bool:
    from studio.outbox.attempt import attempt  # httpx takes a while to load

    entry = attempt(delivery)
    with transaction.atomic():
        # Read again: someone may have asked for it anew meanwhile, or retention may have taken its event.
        if row := Delivery.objects.select_for_update().filter(pk=delivery.pk).first():
            row.attempts = [*row.attempts, entry][-ATTEMPTS_LOGGED:]
            if row.due_at == delivery.due_at:
                _settle(row, has_failed=bool(entry["error"]))
            row.save()
    if row and row.state == DeliveryState.FAILED:
        logger.warning("Gave up on delivery %s to %s. %s", row.key, delivery.webhook.origin, entry["error"])
    return not entry["error"]


def _settle(delivery: Delivery, has_failed: bool) -> None:
    delivery.due_at = timezone.now()
    if not has_failed:
        delivery.state = DeliveryState.DELIVERED
    elif delivery.failures < len(settings.WEBHOOK_RETRY_SECONDS):
        delivery.due_at += timedelta(seconds=settings.WEBHOOK_RETRY_SECONDS[delivery.failures])
    else:
        delivery.state = DeliveryState.FAILED
    delivery.failures += has_failed
