"""plotly.js, straight from the plotly wheel."""

import gzip
from functools import cache
from importlib import metadata, resources

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from studio.web.csp import POLICY

JAVASCRIPT = "text/javascript; charset=utf-8"
A_YEAR = 365 * 24 * 60 * 60
# Plotly writes inline styles, and paints a heatmap into a data: image. Scripts stay as strict as elsewhere.
CHART_POLICY = POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'").replace(
    "img-src 'self'", "img-src 'self' data:"
)


def render_with_charts(request: HttpRequest, template: str, context: dict[str, object]) -> HttpResponse:
    response = render(request, template, context | {"plotly": f"{reverse('insights-plotly')}?v={_version()}"})
    response["Content-Security-Policy"] = CHART_POLICY
    return response


@require_safe
@cache_control(private=True, max_age=A_YEAR, immutable=True)
@vary_on_headers("Accept-Encoding")
def show(request: HttpRequest) -> HttpResponse:
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(_compressed(), content_type=JAVASCRIPT, headers={"Content-Encoding": "gzip"})
    return HttpResponse(_script(), content_type=JAVASCRIPT)


def _script() -> bytes:
    return resources.files("plotly").joinpath("package_data/plotly.min.js").read_bytes()


@cache
def _compressed() -> bytes:
    return gzip.compress(_script(), compresslevel=4)


@cache
def _version() -> str:
    return metadata.version("plotly")
