"""Managing a project's webhooks. Only its admins may: an address can hold a key, and is sent all that happens."""

import base64
import secrets
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from studio.audit_log import trail
from studio.outbox.addresses import allowed_origin_of
from studio.outbox.catalogue import EVENTS
from studio.outbox.models import SEAL_PURPOSE, Webhook
from studio.projects.access import Actor, lock_project, require_admin
from studio.projects.models import Project
from studio.sealing import seal_text

MAX_WEBHOOKS = 20
MAX_NAME_LENGTH = 100


def webhooks_of(actor: Actor, project: Project) -> QuerySet[Webhook]:
    require_admin(actor, project)
    return project.webhooks.filter(removed_at=None)


@transaction.atomic
def create_webhook(
    actor: Actor, project: Project, name: str, url: str, events: Collection[str] = ()
) -> tuple[Webhook, str]:
    """Also returns the signing secret, which is never shown again."""
    existing = webhooks_of(actor, project)
    lock_project(project)
    if existing.count() >= MAX_WEBHOOKS:
        raise ValidationError(f"A project has at most {MAX_WEBHOOKS} webhooks. Remove one first.")
    secret = _new_secret()
    webhook = project.webhooks.create(sealed_secret=seal_text(secret, SEAL_PURPOSE), **_checked(name, url, events))
    _note(actor, webhook, "WebhookCreated", "Added")
    return webhook, secret


@transaction.atomic
def change_webhook(
    actor: Actor,
    webhook: Webhook,
    name: str | None = None,
    url: str | None = None,
    events: Collection[str] | None = None,
) -> None:
    """What is None stays. Deliveries that are waiting go to the new address."""
    require_admin(actor, webhook.project)
    if fields := _checked(name, url, events):
        _update(webhook, **fields)
        _note(actor, webhook, "WebhookChanged", "Changed")


@transaction.atomic
def set_paused(actor: Actor, webhook: Webhook, is_paused: bool) -> None:
    """A paused webhook's events wait for it."""
    require_admin(actor, webhook.project)
    if webhook.is_paused != is_paused:
        _update(webhook, is_paused=is_paused)
        verb = "Paused" if is_paused else "Resumed"
        _note(actor, webhook, f"Webhook{verb}", verb)


@transaction.atomic
def replace_secret(actor: Actor, webhook: Webhook) -> str:
    """The old secret signs too for a while, so that the receiver can be changed without losing an event."""
    require_admin(actor, webhook.project)
    secret = _new_secret()
    _update(
        webhook,
        sealed_previous_secret=F("sealed_secret"),
        sealed_secret=seal_text(secret, SEAL_PURPOSE),
        secret_replaced_at=timezone.now(),
    )
    _note(actor, webhook, "WebhookSecretReplaced", "Replaced the secret of")
    return secret


@transaction.atomic
def remove_webhook(actor: Actor, webhook: Webhook) -> None:
    require_admin(actor, webhook.project)
    _update(webhook, removed_at=timezone.now(), sealed_url="", sealed_secret="", sealed_previous_secret="")
    _note(actor, webhook, "WebhookRemoved", "Removed")


def _checked(name: str | None, url: str | None, events: Collection[str] | None) -> dict[str, object]:
    fields: dict[str, object] = {}
    if name is not None:
        if not (0 < len(name.strip()) <= MAX_NAME_LENGTH):
            raise ValidationError(f"Give the webhook a name of at most {MAX_NAME_LENGTH} characters.")
        fields["name"] = name.strip()
    if url is not None:
        fields |= {"origin": allowed_origin_of(url.strip()), "sealed_url": seal_text(url.strip(), SEAL_PURPOSE)}
    if events is not None:
        if unknown := [event for event in events if event not in EVENTS]:
            raise ValidationError(f"There is no event called “{unknown[0][:60]}” to choose.")
        fields["events"] = [event for event in EVENTS if event in events]
    return fields


def _update(webhook: Webhook, **fields: object) -> None:
    """Only these fields: a sender may be holding the lease."""
    Webhook.objects.filter(pk=webhook.pk, removed_at=None).update(**fields)
    webhook.refresh_from_db(fields=list(fields))


def _new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def _note(actor: Actor, webhook: Webhook, action: str, verb: str) -> None:
    trail.append(actor, webhook.project, action, f"{verb} the webhook “{webhook}”, at {webhook.origin}.")
