import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from studio.audit_log import trail
from studio.projects.access import Actor, has_role, require_role
from studio.projects.models import Project, Role, Token, User
from studio.projects.scopes import PEOPLE_ONLY, PIPELINE_SCOPES, Scope

# A pipeline polls several times a second, so recording every use would cause database contention.
LAST_USE_PRECISION = timedelta(minutes=1)


class TokenRequest(HttpRequest):
    """A request to the API, once its token is checked."""

    auth: Token


@transaction.atomic
def create_token(actor: Actor, project: Project, name: str, scopes: Collection[str] = PIPELINE_SCOPES) -> str:
    """Creates a pipeline token and returns its secret, which cannot be read again."""
    require_role(actor, project, Role.ADMIN)
    if beyond := [scope for scope in PEOPLE_ONLY if scope in scopes]:
        raise ValidationError(f"Only a personal token can have the scope “{beyond[0]}”.")
    return _issue(actor, Token(project=project, name=name), scopes)


@transaction.atomic
def create_personal_token(person: User, project: Project, name: str, scopes: Collection[str]) -> str:
    """A token that acts as the person who makes it, with whatever role they have when it is used."""
    require_role(person, project, Role.VIEWER)
    return _issue(person, Token(project=project, name=name, user=person), scopes)


def tokens_of(actor: Actor, project: Project) -> QuerySet[Token]:
    """The tokens that the actor may see and revoke: all of them for an admin, otherwise the actor's own."""
    tokens = project.tokens.select_related("user").order_by("-pk")
    if has_role(actor, project, Role.ADMIN):
        return tokens
    return tokens.filter(user=actor) if isinstance(actor, User) else tokens.none()


@transaction.atomic
def revoke_token(actor: Actor, token: Token) -> None:
    if token.user != actor:
        require_role(actor, token.project, Role.ADMIN)
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        trail.append(actor, token.project, "TokenRevoked", f"Revoked the {token}.")


def token_with(secret: str) -> QuerySet[Token]:
    return Token.objects.filter(digest=_digest(secret), revoked_at=None)


def find_token(secret: str) -> Token | None:
    token = token_with(secret).select_related("project__tenant", "user").first()
    if token and token.user and not (token.user.is_active and has_role(token.user, token.project, Role.VIEWER)):
        return None
    now = timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def _issue(actor: Actor, token: Token, scopes: Collection[str]) -> str:
    if not scopes or set(scopes) - set(Scope):
        raise ValidationError(f"Choose one or more scopes of: {', '.join(Scope)}.")
    secret = f"a11y_{secrets.token_urlsafe(32)}"
    token.digest, token.prefix = _digest(secret), secret[:9]
    token.scopes = [scope for scope in Scope.values if scope in scopes]
    token.full_clean(exclude=["last_used_at"])
    token.save()
    made = f"personal {token}" if token.user else str(token)
    trail.append(actor, token.project, "TokenCreated", f"Created the {made}.")
    return secret


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
