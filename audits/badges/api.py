from typing import Annotated

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Schema, Status
from ninja.errors import HttpError

from audits.badges.publishing import publish_badge, remove_badge
from audits.models import Badge
from audits.shared.api import trace_of
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.api.schemas import ONE_LINE, Input
from studio.projects.scopes import Scope

router = Routes("audits_routes_badges", tags=["badges"])


class BadgeIn(Input):
    branch: Annotated[str, Field(max_length=255, pattern=ONE_LINE)] = ""
    traceId: str = ""


class BadgeOut(Schema):
    id: int
    branch: str | None
    traceId: str | None
    address: str


@router.get("/badges", response=list[BadgeOut])
def list_badges(request: TokenRequest, response: HttpResponse, window: Query[Window]) -> list[BadgeOut]:
    """The project's public badges, the newest first."""
    badges = request.auth.project.badges.select_related("trace").order_by("-pk")
    return [_badge_out(it) for it in paged(request, response, badges, window)]


@router.post("/badges", response={201: BadgeOut}, auth=needs(Scope.TRIAGE))
def make_badge(request: TokenRequest, given: BadgeIn) -> Status[BadgeOut]:
    """Make a badge for a branch or for a trace. Anyone who has its address can see it."""
    if bool(given.branch) == bool(given.traceId):
        raise HttpError(400, "Give either a branch or a traceId.")
    trace = trace_of(request, given.traceId) if given.traceId else None
    return Status(201, _badge_out(publish_badge(request.auth.actor, request.auth.project, trace, given.branch)))


@router.delete("/badges/{int:badge_id}", response={204: None}, auth=needs(Scope.TRIAGE))
def delete_badge(request: TokenRequest, badge_id: int) -> Status[None]:
    """Remove a badge, so that its address no longer answers."""
    remove_badge(request.auth.actor, get_object_or_404(request.auth.project.badges, pk=badge_id))
    return Status(204, None)


def _badge_out(badge: Badge) -> BadgeOut:
    return BadgeOut(
        id=badge.pk,
        branch=badge.branch or None,
        traceId=badge.trace.trace_id if badge.trace else None,
        address=settings.PUBLIC_URL + badge.get_absolute_url(),
    )
