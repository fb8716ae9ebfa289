from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from studio.telemetry import spans

POLLED_BY_MACHINES = ("/healthz", "/metrics")
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")

Respond = Callable[[HttpRequest], HttpResponse]


def request_span(get_response: Respond) -> Respond:
    """A span names the route, never the address: some addresses hold a secret."""
    if not settings.EXPORTS_SPANS:
        raise MiddlewareNotUsed

    def respond(request: HttpRequest) -> HttpResponse:
        if request.path_info in POLLED_BY_MACHINES:
            return get_response(request)
        method = request.method if request.method in METHODS else "_OTHER"
        with spans.span(method, {"http.request.method": method}, "SERVER", request.headers):
            response = get_response(request)
            spans.annotate({"http.response.status_code": response.status_code})
            if match := request.resolver_match:
                spans.annotate({"http.route": f"/{match.route}"}, name=f"{method} /{match.route}")
            if response.status_code >= 500:
                spans.mark_failed(str(response.status_code))
            return response

    return respond
