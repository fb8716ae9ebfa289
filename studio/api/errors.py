"""Every error under /api/v1/ answers {"detail": "one sentence", "code": "a_fixed_word"}."""

from collections.abc import Callable

from django.core import exceptions
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import errors

from studio.files.errors import UploadRefused
from studio.projects.access import NeedsAPerson

# By status: the usual code, and what it means.
ERRORS = {
    400: ("invalid", "The request is not valid."),
    401: ("unauthenticated", "The token is missing, wrong or revoked."),
    403: ("forbidden", "The token may not do this."),
    404: ("not_found", "Not found."),
    405: ("method_not_allowed", "This address does not take that method."),
    409: ("conflict", "The request does not fit the state of things. Nothing was changed."),
    413: ("too_large", "The request is too large."),
    422: ("idempotency_key_reused", "This Idempotency-Key was used for another request. Choose a new one."),
    429: ("rate_limited", "The token has made too many requests. Wait as long as Retry-After says."),
    500: ("server_error", "The studio failed. Its log has the cause."),
    503: ("unavailable", "The studio cannot do this now. Try again later."),
}
UNREADABLE = (
    UploadRefused,
    MultiPartParserError,
    exceptions.RequestDataTooBig,
    exceptions.TooManyFieldsSent,
    exceptions.TooManyFilesSent,
)
REFUSALS = (
    errors.HttpError,
    errors.ValidationError,
    exceptions.ValidationError,
    exceptions.PermissionDenied,
    Http404,
    *UNREADABLE,
)


class ApiError(errors.HttpError):
    """An error with a code of its own. A plain HttpError gets the usual code of its status."""

    def __init__(self, status: int, detail: str, code: str) -> None:
        super().__init__(status, detail)
        self.code = code


def error_response(status: int, detail: str = "", code: str = "") -> HttpResponse:
    usual_code, meaning = ERRORS.get(status) or ERRORS[status // 100 * 100]
    response = JsonResponse({"detail": detail or meaning, "code": code or usual_code}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def answer_refusal(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    """The answer to any of REFUSALS."""
    match error:
        case errors.AuthenticationError():
            return error_response(401)
        case ApiError():
            return error_response(error.status_code, str(error), error.code)
        case errors.HttpError(__cause__=errors.HttpError() as cause):
            return answer_refusal(request, cause)  # ninja hides what the parser said of the body
        case errors.HttpError():
            return error_response(error.status_code, str(error))
        case errors.ValidationError():
            return error_response(400, "; ".join(f"{it['loc'][-1]}: {it['msg']}" for it in error.errors))
        case exceptions.ValidationError():
            return error_response(400, " ".join(error.messages))
        case NeedsAPerson():
            return error_response(403, str(error), "needs_a_person")
        case exceptions.PermissionDenied():
            return error_response(403, str(error))
        case Http404():
            return error_response(404)
    return error_response(400, str(error))


def one_error_shape(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware for what no route answered: unknown addresses, wrong methods, and crashes."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_ours = response.status_code >= 400 and request.path_info.startswith("/api/v1/")
        if is_ours and not response.get("Content-Type", "").startswith("application/json"):
            response.content = error_response(response.status_code).content
            response["Content-Type"] = "application/json"
            response["Content-Length"] = len(response.content)
        return response

    return middleware
