from datetime import datetime
from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from ninja import Field, Query, Router, Schema

from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.paging import Window, paged
from studio.audit_log import trail
from studio.audit_log.models import Entry
from studio.audit_log.signing import NotGenuine
from studio.audit_log.views import SEARCHED
from studio.projects.access import require_admin
from studio.projects.scopes import Scope

router = Router(tags=["trail"])


class TrailEntryOut(Schema):
    number: int
    at: datetime
    actor: str
    action: str
    traceId: str | None
    what: str
    why: str | None


class TrailCheckOut(Schema):
    whole: bool
    entries: int | None
    problem: str | None = Field(description="Where the trail is broken.")


@router.get("/trail", response=list[TrailEntryOut], auth=needs(Scope.TRIAGE))
def list_trail(
    request: TokenRequest, response: HttpResponse, window: Query[Window], q: str = ""
) -> list[TrailEntryOut]:
    """The project's entries in the audit trail, the latest first. `q` searches them."""
    entries = Entry.objects.filter(chain__tenant=request.auth.project.tenant, project=request.auth.project.slug)
    if q:
        entries = entries.filter(Q(*((f"{name}__icontains", q) for name in SEARCHED), _connector=Q.OR))
    page = paged(request, response, entries.order_by("-number"), window)
    people = trail.people_in(entry.actor + entry.what for entry in page)
    return [
        TrailEntryOut(
            number=it.number,
            at=it.at,
            actor=trail.with_names(it.actor, people),
            action=it.action,
            traceId=it.trace or None,
            what=trail.with_names(it.what, people),
            why=it.why or None,
        )
        for it in page
    ]


@router.get("/trail/check", response=TrailCheckOut, auth=needs(Scope.ADMIN))
def check_trail(request: TokenRequest) -> TrailCheckOut:
    """Check every signature in the tenant's trail. It takes an admin of the tenant."""
    require_admin(request.auth.actor, request.auth.project.tenant)
    try:
        return TrailCheckOut(whole=True, entries=trail.check_trail(request.auth.project.tenant), problem=None)
    except NotGenuine as error:
        return TrailCheckOut(whole=False, entries=None, problem=str(error))


@router.get("/trail/export.json", response=dict[str, Any], auth=needs(Scope.ADMIN))
def export_trail(request: TokenRequest) -> HttpResponse:
    """The tenant's whole trail, for `a11y-studio verify`. It takes an admin of the tenant."""
    require_admin(request.auth.actor, request.auth.project.tenant)
    return HttpResponse(trail.export_trail(request.auth.project.tenant), content_type="application/json")
