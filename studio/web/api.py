"""The root of /api/v1/. Every error answers {"detail": "one sentence"}."""

from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from ninja.security import HttpBearer

from studio.files.errors import UploadRefused
from studio.projects.models import Token
from studio.projects.tokens import find_token


class ProjectToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        return find_token(token)


# No docs page: ninja's loads its scripts from a CDN.
api = NinjaAPI(title="Accessibility Studio", version="1", urls_namespace="api", auth=ProjectToken(), docs_url=None)
for router in settings.API_ROUTERS:
    api.add_router("", router)


def _error(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    return api.create_response(request, {"detail": detail}, status=status)


@api.exception_handler(AuthenticationError)
def unauthenticated(request: HttpRequest, error: Exception) -> HttpResponse:
    response = _error(request, 401, "The token is missing, wrong or revoked.")
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: Exception) -> HttpResponse:
    return _error(request, 403, str(error))


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Exception) -> HttpResponse:
    return _error(request, 404, "Not found.")


@api.exception_handler(UploadRefused)
@api.exception_handler(MultiPartParserError)
@api.exception_handler(RequestDataTooBig)
@api.exception_handler(TooManyFilesSent)
def refused(request: HttpRequest, error: Exception) -> HttpResponse:
    return _error(request, 400, str(error))


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return _error(request, 400, "; ".join(f"{entry['loc'][-1]}: {entry['msg']}" for entry in error.errors))
