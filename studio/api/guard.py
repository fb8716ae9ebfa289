"""What happens around every route: the rate limit, then the idempotency key."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from studio.api import idempotency
from studio.api.auth import token_of
from studio.api.errors import REFUSALS, answer_refusal, error_response
from studio.api.rates import count_request
from studio.projects.models import Token


def guarded(run: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    def view(request: HttpRequest, **path_values: Any) -> HttpResponse:
        route = partial(run, request, **path_values)
        if not (token := token_of(request)):
            return route()  # which answers 401, unless it takes no token
        allowance = count_request(token, is_write=request.method != "GET")
        try:
            response = error_response(429) if allowance.is_spent else _answer(request, token, route)
        except REFUSALS as refusal:
            response = answer_refusal(request, refusal)
        for name, value in allowance.headers().items():
            response[name] = value
        return response

    return view


def _answer(request: HttpRequest, token: Token, route: Callable[[], HttpResponse]) -> HttpResponse:
    # PostgreSQL refuses even to look for a NUL.
    if "\x00" in request.path:
        return error_response(404)
    if request.method != "GET" and idempotency.HEADER in request.headers:
        return idempotency.once(request, token, route)
    return route()
