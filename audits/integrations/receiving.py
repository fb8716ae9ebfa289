"""Takes a webhook in. Nothing here waits for the forge, which gives the studio only seconds to answer."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from audits.integrations.checks import relist_pull_request
from audits.integrations.forges.base import Notice, Proposal
from audits.integrations.models import SECRET_PURPOSE, TARGET_BRANCH, Connection, Delivery
from audits.shared.rows import storable
from studio.jobs.dispatch import dispatch
from studio.jobs.models import JobState
from studio.projects.models import Project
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
    key = key_of(notice.key or forge.delivery_key(headers) or body)
    with transaction.atomic():
        lock_deliveries(connection)
        if connection.deliveries.filter(key=key).exclude(state=JobState.FAILED).exists():
            return None
        fields = {"key": key, "event": storable(notice.event)[:60]}
        if reason := _why_ignored(connection, notice):
            return connection.deliveries.create(state=JobState.FINISHED, outcome=storable(reason), **fields)
        return queue_notice(connection, notice, **fields)


def key_of(name: str | bytes) -> str:
    return hashlib.sha256(name.encode() if isinstance(name, str) else name).hexdigest()


def queue_notice(connection: Connection, notice: Notice, **fields: Any) -> Delivery:
    if notice.merge_group:
        return queue_delivery(connection, None, said_group=msgspec.to_builtins(notice.merge_group), **fields)
    if notice.restarted_commit:
        return queue_delivery(connection, None, restarted_commit=commit_restarted_by(connection, notice), **fields)
    return queue_delivery(
        connection, notice.proposal.number if notice.proposal else TARGET_BRANCH, notice.proposal, **fields
    )


def commit_restarted_by(connection: Connection, notice: Notice) -> str:
    """A merged-results pipeline runs on a commit of its own, and needs the status of its merge request's head."""
    if notice.restarted_number is None:
        return notice.restarted_commit
    heads = connection.pull_requests.filter(number=notice.restarted_number).values_list("head__commit", flat=True)
    return heads.first() or notice.restarted_commit


def lock_deliveries(connection: Connection) -> None:
    """Not the project's lock, which a large run may hold for longer than the forge waits."""
    Connection.objects.select_for_update(no_key=True).filter(pk=connection.pk).first()


@transaction.atomic
def queue_delivery(connection: Connection, number: int | None, said: Proposal | None = None, **fields: Any) -> Delivery:
    delivery = connection.deliveries.create(number=number, said=storable(msgspec.to_builtins(said)), **fields)
    dispatch(delivery)
    # If a run holds the project's lock, the worker does this a moment later.
    unlocked = Project.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=connection.project_id)
    if said and unlocked.first():
        relist_pull_request(delivery)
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
    needs_work = notice.proposal or notice.pushed_branch or notice.restarted_commit or notice.merge_group
    return "" if needs_work else "This event needs no audit."
