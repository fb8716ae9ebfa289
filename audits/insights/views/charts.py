from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static

from studio.web.csp import POLICY

# Plotly writes inline styles, and paints a heatmap into a data: image. Scripts stay as strict as elsewhere.
CHART_POLICY = POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'").replace(
    "img-src 'self'", "img-src 'self' data:"
)


def render_with_charts(request: HttpRequest, template: str, context: dict[str, object]) -> HttpResponse:
    response = render(request, template, context | {"plotly": static("vendor/plotly/plotly-cartesian.min.js")})
    response["Content-Security-Policy"] = CHART_POLICY
    return response
