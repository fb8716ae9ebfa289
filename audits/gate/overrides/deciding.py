"""Approving, declining, revoking and expiring. Each takes the project's lock, so two at once leave one result."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from audits.gate.overrides.events import announce
from audits.gate.reconsidering import reconsider
from audits.models import Override, OverrideState, Scope
from audits.signals import retry_requested
from studio.projects.access import Actor, has_role, lock_project, require_role
from studio.projects.models import Project, Role, User

OPEN_STATES = (OverrideState.REQUESTED, OverrideState.APPROVED)


def deciding_role(override: Override) -> Role:
    return Role.ADMIN if override.scope == Scope.GATE else Role.PRODUCT_OWNER


def needs_someone_else(actor: Actor, override: Override) -> bool:
    return override.project.tenant.is_regulated and actor in (override.requested_by, override.first_approved_by)


def approve_if_allowed(actor: Actor, override: Override) -> Override:
    is_approver = isinstance(actor, User) and has_role(actor, override.project, deciding_role(override))
    return approve(actor, override) if is_approver and not needs_someone_else(actor, override) else override


@transaction.atomic
def approve(actor: Actor, override: Override, note: str = "") -> Override:
    require_role(actor, override.project, deciding_role(override))
    override = _locked(override, OverrideState.REQUESTED)
    if not isinstance(actor, User) or needs_someone_else(actor, override):
        raise PermissionDenied("In a regulated organisation, a second person must approve.")
    if override.needs_two_approvers and override.first_approved_by is None:
        override.first_approved_by, override.first_approved_at = actor, timezone.now()
        override.save()
        announce(override, actor, "OverrideSponsored", "approved by the first of two people", note)
        return override

    override.state, override.note = OverrideState.APPROVED, note
    override.approved_by, override.approved_at = actor, timezone.now()
    override.save()
    announce(override, actor, "OverrideApproved", "approved", note or override.reason)
    _reconsider(override)
    if override.retries_when_approved and override.trace:
        retry_requested.send(Override, actor=actor, trace=override.trace)
    return override


@transaction.atomic
def decline(actor: Actor, override: Override, note: str) -> Override:
    require_role(actor, override.project, deciding_role(override))
    return _end(actor, _locked(override, OverrideState.REQUESTED), OverrideState.DECLINED, _required(note))


@transaction.atomic
def revoke(actor: Actor, override: Override, note: str) -> Override:
    """Ends an override, or a request for one. Whoever asked for it may take it back."""
    is_own = override.requested_by == actor
    require_role(actor, override.project, Role.DEVELOPER if is_own else Role.PRODUCT_OWNER)
    return _end(actor, _locked(override, *OPEN_STATES), OverrideState.REVOKED, _required(note))


def expire_overrides(projects: Iterable[Project] | None = None) -> None:
    """Marks due overrides as expired, and refreshes stored verdicts. The gate ignores them even before this runs."""
    due = Override.objects.filter(state__in=OPEN_STATES, expires_at__lte=timezone.now())
    if projects is not None:
        due = due.filter(project__in=projects)
    for candidate in due.select_related("project"):
        with transaction.atomic():
            lock_project(candidate.project)
            if override := due.filter(pk=candidate.pk).first():
                _end(None, override, OverrideState.EXPIRED, "")


def _locked(override: Override, *states: OverrideState) -> Override:
    lock_project(override.project)
    fresh = Override.objects.select_related("project__tenant").get(pk=override.pk)
    if fresh.current_state not in states:
        raise ValidationError(f"{fresh} is already {fresh.current_state}.")
    return fresh


def _required(note: str) -> str:
    if not note.strip():
        raise ValidationError("Write a note that says why.")
    return note


def _end(actor: Actor | None, override: Override, state: OverrideState, note: str) -> Override:
    override.state, override.note = state, note or override.note
    override.ended_by = actor if isinstance(actor, User) else None
    override.ended_at = override.expires_at if state == OverrideState.EXPIRED else timezone.now()
    override.save()
    verb = "ended by its expiry" if state == OverrideState.EXPIRED else state.value
    announce(override, actor, f"Override{state.label}", verb, note)
    if override.approved_at:
        _reconsider(override)
    return override


def _reconsider(override: Override) -> None:
    traces = {override.trace_id, *override.applied_to.values_list("trace", flat=True)}
    reconsider(override.project, override.covered, traces)
