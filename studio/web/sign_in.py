from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django_htmx.http import HttpResponseClientRefresh


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every page needs a signed-in person unless it opts out. The API has tokens instead."""

    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        if request.path_info.startswith("/api/"):
            return None
        redirect = super().process_view(request, view_func, view_args, view_kwargs)
        if redirect and "HX-Request" in request.headers:
            # Followed by HTMX, the redirect would put the sign-in page inside the current one.
            return HttpResponseClientRefresh()
        return redirect
