"""No NUL in a query reaches a route, since PostgreSQL refuses even to look for one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from ninja.errors import HttpError

Route = Callable[..., Any]
_checking: set[Route] = set()


def checks_its_query(route: Route) -> Route:
    """For a route that gives all its text to a form, which refuses a NUL and names every other fault with it."""
    _checking.add(route)
    return route


def refusing_nul(route: Route) -> Route:
    @wraps(route)
    def checked(request: HttpRequest, **values: Any) -> Any:
        if names := [name for name, texts in request.GET.lists() if "\x00" in "".join(texts)]:
            raise HttpError(400, "; ".join(f"{name}: Null characters are not allowed." for name in names))
        return route(request, **values)

    return route if route in _checking else checked
