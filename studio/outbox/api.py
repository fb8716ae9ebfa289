from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema, Status

from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.paging import Window, paged
from studio.outbox import deliveries, webhooks
from studio.outbox.addresses import MAX_URL_LENGTH
from studio.outbox.catalogue import EVENTS, EVENTS_BY_TOPIC
from studio.outbox.message import payload_of
from studio.outbox.models import Delivery, DeliveryState, Webhook
from studio.projects.scopes import Scope

router = Router(tags=["webhooks"], auth=needs(Scope.ADMIN))
Name = Annotated[str, Field(min_length=1, max_length=webhooks.MAX_NAME_LENGTH)]
Address = Annotated[str, Field(max_length=MAX_URL_LENGTH, description="At an origin that the operator allows.")]
Events = Annotated[list[str], Field(max_length=len(EVENTS), description="Empty for every event.")]


class WebhookIn(Schema):
    name: Name
    url: Address
    events: Events = []


class WebhookChange(Schema):
    name: Name | None = None
    url: Address | None = None
    events: Events | None = None


class WebhookOut(Schema):
    id: int
    name: str
    url: str
    events: list[str]
    paused: bool
    createdAt: datetime


class WebhookWithSecret(WebhookOut):
    secret: str


class WebhookEventOut(Schema):
    name: str
    topic: str


class DeliveryAttemptOut(Schema):
    at: datetime
    status: int | None
    error: str | None
    milliseconds: int


class DeliveryOut(Schema):
    id: int
    messageId: str = Field(description="Its webhook-id header.")
    state: str
    nextAttemptAt: datetime | None
    attempts: list[DeliveryAttemptOut]
    payload: dict[str, Any]


class RedeliveriesOut(Schema):
    queued: int


@router.get("/webhook-events", response=list[WebhookEventOut], auth=needs(Scope.READ))
def list_webhook_events(request: TokenRequest) -> list[WebhookEventOut]:
    """The events that a webhook can choose."""
    return [WebhookEventOut(name=name, topic=topic) for topic, names in EVENTS_BY_TOPIC.items() for name in names]


@router.get("/webhooks", response=list[WebhookOut])
def list_webhooks(request: TokenRequest, response: HttpResponse, window: Query[Window]) -> list[WebhookOut]:
    """The addresses that are told of this project's events."""
    found = webhooks.webhooks_of(request.auth.actor, request.auth.project)
    return [_out(webhook) for webhook in paged(request, response, found, window)]


@router.post("/webhooks", response={201: WebhookWithSecret})
def create_webhook(request: TokenRequest, body: WebhookIn) -> Status[WebhookWithSecret]:
    """Adds a webhook. Its signing secret is given only this once."""
    webhook, secret = webhooks.create_webhook(request.auth.actor, request.auth.project, **body.dict())
    return Status(201, WebhookWithSecret(secret=secret, **_out(webhook).dict()))


@router.get("/webhooks/{int:webhook_id}", response=WebhookOut)
def get_webhook(request: TokenRequest, webhook_id: int) -> WebhookOut:
    """One webhook."""
    return _out(_webhook(request, webhook_id))


@router.patch("/webhooks/{int:webhook_id}", response=WebhookOut)
def change_webhook(request: TokenRequest, webhook_id: int, body: WebhookChange) -> WebhookOut:
    """Changes the fields that are given."""
    webhook = _webhook(request, webhook_id)
    webhooks.change_webhook(request.auth.actor, webhook, **body.dict())
    return _out(webhook)


@router.delete("/webhooks/{int:webhook_id}", response={204: None})
def remove_webhook(request: TokenRequest, webhook_id: int) -> Status[None]:
    """Removes a webhook, with its deliveries."""
    webhooks.remove_webhook(request.auth.actor, _webhook(request, webhook_id))
    return Status(204, None)


@router.post("/webhooks/{int:webhook_id}/pause", response=WebhookOut)
def pause_webhook(request: TokenRequest, webhook_id: int) -> WebhookOut:
    """Stops sending. Events wait until the webhook is resumed."""
    webhook = _webhook(request, webhook_id)
    webhooks.set_paused(request.auth.actor, webhook, True)
    return _out(webhook)


@router.post("/webhooks/{int:webhook_id}/resume", response=WebhookOut)
def resume_webhook(request: TokenRequest, webhook_id: int) -> WebhookOut:
    """Sends again, beginning with the events that waited."""
    webhook = _webhook(request, webhook_id)
    webhooks.set_paused(request.auth.actor, webhook, False)
    return _out(webhook)


@router.post("/webhooks/{int:webhook_id}/secret", response=WebhookWithSecret)
def replace_webhook_secret(request: TokenRequest, webhook_id: int) -> WebhookWithSecret:
    """Makes a new signing secret. The one before it signs too for 24 hours."""
    webhook = _webhook(request, webhook_id)
    return WebhookWithSecret(secret=webhooks.replace_secret(request.auth.actor, webhook), **_out(webhook).dict())


@router.post("/webhooks/{int:webhook_id}/test", response={202: DeliveryOut})
def send_webhook_test(request: TokenRequest, webhook_id: int) -> Status[DeliveryOut]:
    """Queues a WebhookTested event for this webhook alone."""
    return Status(202, _delivery_out(deliveries.queue_test(request.auth.actor, _webhook(request, webhook_id))))


@router.post("/webhooks/{int:webhook_id}/redeliver", response={202: RedeliveriesOut})
def redeliver_undelivered(request: TokenRequest, webhook_id: int) -> Status[RedeliveriesOut]:
    """Queues at once every delivery that failed or waits for a retry."""
    queued = deliveries.redeliver_undelivered(request.auth.actor, _webhook(request, webhook_id))
    return Status(202, RedeliveriesOut(queued=queued))


@router.get("/webhooks/{int:webhook_id}/deliveries", response=list[DeliveryOut])
def list_deliveries(
    request: TokenRequest,
    response: HttpResponse,
    webhook_id: int,
    window: Query[Window],
    state: Literal["pending", "delivered", "failed"] | None = None,
) -> list[DeliveryOut]:
    """The delivery log, newest first."""
    found = deliveries.deliveries_of(_webhook(request, webhook_id), state)
    found = found.select_related("event__timeline__project__tenant")
    return [_delivery_out(delivery) for delivery in paged(request, response, found, window)]


@router.get("/webhooks/{int:webhook_id}/deliveries/{int:delivery_id}", response=DeliveryOut)
def get_delivery(request: TokenRequest, webhook_id: int, delivery_id: int) -> DeliveryOut:
    """One delivery, with its attempts."""
    return _delivery_out(get_object_or_404(_webhook(request, webhook_id).deliveries, pk=delivery_id))


@router.post("/webhooks/{int:webhook_id}/deliveries/{int:delivery_id}/redeliver", response={202: DeliveryOut})
def redeliver(request: TokenRequest, webhook_id: int, delivery_id: int) -> Status[DeliveryOut]:
    """Queues one delivery again, with the same webhook-id."""
    delivery = get_object_or_404(_webhook(request, webhook_id).deliveries, pk=delivery_id)
    deliveries.redeliver(request.auth.actor, delivery)
    return Status(202, _delivery_out(delivery))


def _webhook(request: TokenRequest, webhook_id: int) -> Webhook:
    return get_object_or_404(webhooks.webhooks_of(request.auth.actor, request.auth.project), pk=webhook_id)


def _out(webhook: Webhook) -> WebhookOut:
    return WebhookOut(
        id=webhook.pk,
        name=webhook.name,
        url=webhook.url,
        events=webhook.events,
        paused=webhook.is_paused,
        createdAt=webhook.created_at,
    )


def _delivery_out(delivery: Delivery) -> DeliveryOut:
    return DeliveryOut(
        id=delivery.pk,
        messageId=str(delivery.key),
        state=delivery.state,
        nextAttemptAt=delivery.due_at if delivery.state == DeliveryState.PENDING else None,
        attempts=delivery.attempts,
        payload=payload_of(delivery.event),
    )
