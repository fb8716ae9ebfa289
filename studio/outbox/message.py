"""What a receiver gets, as the Standard Webhooks specification lays it out."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.utils import timezone

from studio.outbox.models import SEAL_PURPOSE, Delivery, Webhook
from studio.sealing import SealBroken, unseal_text
from studio.timeline.models import Event

PREVIOUS_SECRET_SIGNS_FOR = timedelta(hours=24)
TRACE_CONTEXT = ("traceId", "moduleId", "tenantId", "environment", "uiType", "mode")


def payload_of(event: Event) -> dict[str, Any]:
    project = event.timeline.project
    about = {
        "tenantId": project.tenant.slug,
        "project": project.slug,
        "message": event.message,
        "actor": event.actor_name or None,
    }
    return {
        "type": event.name,
        "timestamp": event.created_at.isoformat(),
        "data": dict.fromkeys(TRACE_CONTEXT) | event.data | about,
    }


def signed_headers(delivery: Delivery, body: bytes) -> dict[str, str]:
    """Raises SealBroken."""
    from standardwebhooks import Webhook as Signer

    now, message_id = timezone.now(), str(delivery.key)
    signatures = [Signer(secret).sign(message_id, now, body) for secret in _secrets_of(delivery.webhook)]
    return {
        "content-type": "application/json",
        "user-agent": "a11y-studio",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signatures),
    }


def _secrets_of(webhook: Webhook) -> list[str]:
    secrets = [unseal_text(webhook.sealed_secret, SEAL_PURPOSE)]
    if webhook.secret_replaced_at and timezone.now() < webhook.secret_replaced_at + PREVIOUS_SECRET_SIGNS_FOR:
        with suppress(SealBroken):  # which may be why it was replaced
            secrets.append(unseal_text(webhook.sealed_previous_secret, SEAL_PURPOSE))
    return secrets
