"""Under ASGI each request has a thread and a database connection of its own, so a crowd would use them all up."""

from collections.abc import Callable
from threading import BoundedSemaphore

from django.http import HttpRequest, HttpResponse

VIEWS_AT_ONCE = 20


def taking_turns(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """The others wait, without a connection. Receiving an upload and sending an answer need no turn."""
    turns = BoundedSemaphore(VIEWS_AT_ONCE)

    def middleware(request: HttpRequest) -> HttpResponse:
        with turns:
            return get_response(request)

    return middleware
