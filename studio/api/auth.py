"""Which token a route needs: `@router.post("/runs", auth=needs(Scope.AUDIT))`."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from studio.accounts.tokens import TokenRequest, find_token
from studio.api.errors import ApiError
from studio.projects.models import Token, User
from studio.projects.scopes import PEOPLE_ONLY, Scope


class ProjectToken(HttpBearer):
    """Without a scope, a route that reads needs `read`, and one that writes needs `admin`."""

    def __init__(self, scope: Scope | None = None) -> None:
        super().__init__()
        self.scope = scope

    def scope_for(self, method: str | None) -> Scope:
        return self.scope or (Scope.READ if method == "GET" else Scope.ADMIN)

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        if found := token_of(request):
            require_scope(found, self.scope_for(request.method))
        return found


def needs(scope: Scope) -> ProjectToken:
    return ProjectToken(scope)


def require_scope(token: Token, scope: Scope) -> None:
    if scope in PEOPLE_ONLY and token.user is None:
        detail = f"A pipeline's token cannot do this. It needs a personal token with the scope “{scope}”."
        raise ApiError(403, detail, "needs_a_person")
    if scope not in token.scopes:
        raise ApiError(403, f"This needs a token with the scope “{scope}”.", "missing_scope")


def token_of(request: HttpRequest) -> Token | None:
    """Looked up once for each request."""
    if "studio.token" not in request.META:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        request.META["studio.token"] = find_token(secret) if scheme.lower() == "bearer" else None
    token: Token | None = request.META["studio.token"]
    return token


def person_of(request: TokenRequest) -> User:
    """For a route whose scope only a personal token can have."""
    assert request.auth.user is not None
    return request.auth.user
