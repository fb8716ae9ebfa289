"""Takes a webhook in. Nothing here waits for the forge, which gives the studio only seconds to answer."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from audits.integrations.forges.base import Notice
from audits.integrations.models import SECRET_PURPOSE, TARGET_BRANCH, Connection, Delivery
from audits.runs.rows import storable
from studio.jobs.dispatch import dispatch
from studio.jobs.models import JobState
from studio.sealing import SealBroken, unseal_text


def receive(connection: Connection, headers: Mapping[str, str], body: bytes) -> Delivery | None:
    """None for a redelivery, unless the first attempt failed."""
    forge = connection.forge_class
    if not _is_authentic(connection, headers, body):
        Connection.objects.filter(pk=connection.pk).update(forged_at=timezone.now())
        raise PermissionDenied("The webhook’s secret is missing or wrong.")
    try:
        notice = forge.read_notice(headers, body)
    except (ValueError, RecursionError) as error:
        raise ValidationError(f"This is not a webhook as {forge.name} sends it: {error}") from error
    key = hashlib.sha256((notice.key or forge.delivery_key(headers)).encode() or body).hexdigest()
    with transaction.atomic():
        _lock(connection)
        if connection.deliveries.filter(key=key).exclude(state=JobState.FAILED).exists():
            return None
        fields = {"key": key, "event": storable(notice.event)[:60]}
        if reason := _why_ignored(connection, notice):
            return connection.deliveries.create(state=JobState.FINISHED, outcome=storable(reason), **fields)
        if notice.restarted_commit:
            return queue_delivery(connection, None, restarted_commit=notice.restarted_commit, **fields)
        number = notice.proposal.number if notice.proposal else TARGET_BRANCH
        return queue_delivery(connection, number, said=storable(msgspec.to_builtins(notice.proposal)), **fields)


def _lock(connection: Connection) -> None:
    """Not the project's lock, which a large run may hold for longer than the forge waits."""
    Connection.objects.select_for_update(no_key=True).filter(pk=connection.pk).first()


def queue_delivery(connection: Connection, number: int | None, **fields: Any) -> Delivery:
    delivery = connection.deliveries.create(number=number, **fields)
    dispatch(delivery)
    return delivery


def _is_authentic(connection: Connection, headers: Mapping[str, str], body: bytes) -> bool:
    try:
        return connection.forge_class.is_authentic(headers, body, unseal_text(connection.sealed_secret, SECRET_PURPOSE))
    except SealBroken:
        return False


def _why_ignored(connection: Connection, notice: Notice) -> str:
    target = connection.project.target_branch
    if notice.repository and notice.repository.lower() != connection.repository.lower():
        return f"It is about another repository, {notice.repository[:255]}."
    if notice.pushed_branch not in (None, target):
        return f"Only pushes to {target} are audited."
    if notice.event == "ping":
        return "The webhook works."
    return "" if notice.proposal or notice.pushed_branch or notice.restarted_commit else "This event needs no audit."
