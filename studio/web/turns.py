"""Under ASGI each request has a thread and a database connection of its own, so a crowd would use them all up."""

from collections import deque
from collections.abc import Callable
from threading import Event, Lock

from django.http import HttpRequest, HttpResponse

VIEWS_AT_ONCE = 14
# Every open page asks at each step of an audit. In a line of their own they cannot keep a reader waiting.
# The lines share one interpreter in the ratio of their turns, so with far fewer these would time out.
LIVE_UPDATES_AT_ONCE = 10
HEALTH_CHECKS_AT_ONCE = 2  # in a line of their own, or a busy studio would be taken for a dead one


class Line:
    """First come, first served. A Semaphore lets newcomers pass, so under load some would wait for minutes."""

    def __init__(self, turns: int) -> None:
        self._free, self._lock = turns, Lock()
        self.waiting: deque[Event] = deque()

    def __enter__(self) -> None:
        with self._lock:
            if self._free:
                self._free -= 1
                return
            self.waiting.append(called := Event())
        called.wait()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            if self.waiting:
                self.waiting.popleft().set()
            else:
                self._free += 1


def taking_turns(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """The others wait, without a connection. Receiving an upload and sending an answer need no turn."""
    views, live_updates, health_checks = Line(VIEWS_AT_ONCE), Line(LIVE_UPDATES_AT_ONCE), Line(HEALTH_CHECKS_AT_ONCE)

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        with health_checks if path == "/healthz" else live_updates if path.endswith("/live/") else views:
            return get_response(request)

    return middleware
