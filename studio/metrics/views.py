from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@login_not_required
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """The metrics name every tenant and project, so this needs the operator's token, not a project token."""
    if not settings.METRICS_TOKEN:
        return HttpResponse("Not found.\n", status=404, content_type="text/plain")
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token.strip(), settings.METRICS_TOKEN):
        challenge = {"WWW-Authenticate": "Bearer"}
        return HttpResponse("The token is missing or wrong.\n", "text/plain", 401, headers=challenge)
    from prometheus_client.exposition import choose_encoder

    from studio.metrics.exposition import StudioCollector

    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(StudioCollector()), content_type)
