from datetime import datetime
from typing import Annotated, Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema, Status

from studio.accounts import tokens
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs, require_scope
from studio.api.paging import Window, paged
from studio.api.schemas import ONE_LINE, Input
from studio.projects.access import role_of
from studio.projects.models import Role, Token
from studio.projects.scopes import Scope

router = Router(tags=["settings"])


class TokenIn(Input):
    name: Annotated[str, Field(min_length=1, max_length=100, pattern=ONE_LINE)]
    scopes: list[Scope]
    """Any that your own token has, but `approve` and `admin`."""


class TokenOut(Schema):
    id: int
    name: str
    prefix: str
    scopes: list[Scope]
    person: str | None
    createdAt: datetime
    lastUsedAt: datetime | None
    revokedAt: datetime | None


class OwnTokenOut(TokenOut):
    role: Role | None


class NewTokenOut(TokenOut):
    secret: str = Field(description="It cannot be read again.")


@router.get("/token", response=OwnTokenOut)
def read_own_token(request: TokenRequest) -> OwnTokenOut:
    """The token that asks, with the role that it has now."""
    return OwnTokenOut(**_fields(request.auth), role=role_of(request.auth, request.auth.project))


@router.get("/tokens", response=list[TokenOut], auth=needs(Scope.ADMIN))
def list_tokens(request: TokenRequest, response: HttpResponse, window: Query[Window]) -> list[TokenOut]:
    """All of the project's tokens for an admin, and your own otherwise. The newest come first."""
    listed = tokens.tokens_of(request.auth.actor, request.auth.project)
    return [TokenOut(**_fields(it)) for it in paged(request, response, listed, window)]


@router.post("/tokens", response={201: NewTokenOut}, auth=needs(Scope.ADMIN))
def create_token(request: TokenRequest, given: TokenIn) -> Status[NewTokenOut]:
    """Make a pipeline's token. A personal one is made only on the Settings page."""
    for scope in given.scopes:
        require_scope(request.auth, scope)
    secret = tokens.create_token(request.auth.actor, request.auth.project, given.name, given.scopes)
    return Status(201, NewTokenOut(**_fields(tokens.token_with(secret).get()), secret=secret))


@router.delete("/tokens/{int:token_id}", response={204: None}, auth=needs(Scope.ADMIN))
def revoke_token(request: TokenRequest, token_id: int) -> Status[None]:
    """Revoke a token, at once and for good."""
    tokens.revoke_token(request.auth.actor, get_object_or_404(request.auth.project.tokens, pk=token_id))
    return Status(204, None)


def _fields(token: Token) -> dict[str, Any]:
    return {
        "id": token.pk,
        "name": token.name,
        "prefix": token.prefix,
        "scopes": token.scopes,
        "person": token.user.username if token.user else None,
        "createdAt": token.created_at,
        "lastUsedAt": token.last_used_at,
        "revokedAt": token.revoked_at,
    }
