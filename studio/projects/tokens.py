import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from studio.projects.access import Actor, require_role
from studio.projects.models import Project, Role, Token
from studio.record import trail

# A pipeline polls several times a second; writing down each use would only contend for the database.
LAST_USE_PRECISION = timedelta(minutes=1)


class TokenRequest(HttpRequest):
    """A request to the API, once its token is checked."""

    auth: Token


@transaction.atomic
def create_token(actor: Actor, project: Project, name: str) -> str:
    """Returns the secret, which cannot be read again."""
    require_role(actor, project, Role.ADMIN)
    secret = f"a11y_{secrets.token_urlsafe(32)}"
    token = Token(project=project, name=name, digest=_digest(secret), prefix=secret[:9])
    token.full_clean(exclude=["last_used_at"])
    token.save()
    trail.append(actor, project, "TokenCreated", f"Created the {token}.")
    return secret


@transaction.atomic
def revoke_token(actor: Actor, token: Token) -> None:
    require_role(actor, token.project, Role.ADMIN)
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        trail.append(actor, token.project, "TokenRevoked", f"Revoked the {token}.")


def find_token(secret: str) -> Token | None:
    token = Token.objects.select_related("project__tenant").filter(digest=_digest(secret), revoked_at=None).first()
    now = timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
