"""Under ASGI each request has a thread and a database connection of its own, so a crowd would use them all up."""

from collections.abc import Callable
from threading import BoundedSemaphore

from django.http import HttpRequest, HttpResponse

VIEWS_AT_ONCE = 20
HEALTH_CHECKS_AT_ONCE = 2  # in a line of their own, or a busy studio would be taken for a dead one


def taking_turns(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """The others wait, without a connection. Receiving an upload and sending an answer need no turn."""
    views, health_checks = BoundedSemaphore(VIEWS_AT_ONCE), BoundedSemaphore(HEALTH_CHECKS_AT_ONCE)

    def middleware(request: HttpRequest) -> HttpResponse:
        with health_checks if request.path_info == "/healthz" else views:
            return get_response(request)

    return middleware
