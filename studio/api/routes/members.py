from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema, Status

from studio.accounts import members
from studio.accounts.forms import MemberForm
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.paging import Window, paged
from studio.api.schemas import Input, require_valid
from studio.projects.models import Role
from studio.projects.scopes import Scope

router = Router(tags=["settings"])


class MemberIn(Input):
    role: Role
    email: str = ""
    """Where a new account's invitation is sent."""


class MemberOut(Schema):
    username: str
    role: Role


class InvitedOut(MemberOut):
    invitation: str | None = Field(description="For a new account: the one-time link to choose its password.")


@router.get("/members", response=list[MemberOut], auth=needs(Scope.TRIAGE))
def list_members(request: TokenRequest, response: HttpResponse, window: Query[Window]) -> list[MemberOut]:
    """The project's members, by name."""
    memberships = request.auth.project.memberships.select_related("user").order_by("user__username")
    return [
        MemberOut(username=it.user.username, role=Role(it.role)) for it in paged(request, response, memberships, window)
    ]


@router.put("/members/{username}", response=InvitedOut, auth=needs(Scope.ADMIN))
def set_member(request: TokenRequest, username: str, given: MemberIn) -> InvitedOut:
    """Give a person a role. A name that nobody has becomes a new account."""
    form = MemberForm({"username": username, "role": given.role, "email": given.email})
    require_valid(form)
    path = members.set_member(request.auth.actor, request.auth.project, **form.cleaned_data)
    return InvitedOut(
        username=form.cleaned_data["username"], role=given.role, invitation=path and settings.PUBLIC_URL + path
    )


@router.delete("/members/{username}", response={204: None}, auth=needs(Scope.ADMIN))
def remove_member(request: TokenRequest, username: str) -> Status[None]:
    """Take a person out of the project. Their tokens for it are revoked, and their password links end."""
    membership = get_object_or_404(request.auth.project.memberships, user__username=username)
    members.remove_member(request.auth.actor, membership)
    return Status(204, None)
