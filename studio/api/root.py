"""The root of /api/v1/."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from studio.api.auth import ProjectToken
from studio.api.bodies import BodyParser
from studio.api.document import DescribedApi
from studio.api.errors import REFUSALS, answer_refusal
from studio.api.guard import guarded
from studio.api.queries import refusing_nul
from studio.api.reference import reference_page
from studio.api.routes import members, project, tokens, trail

# Not ninja's docs page: it loads its scripts from a CDN, and fails the studio's own audit.
api = DescribedApi(
    title="Accessibility Studio",
    version="1",
    urls_namespace="api",
    auth=ProjectToken(),
    parser=BodyParser(),
    docs_url=None,
)
api.add_decorator(guarded, mode="view")
api.add_decorator(refusing_nul)
for refusal in REFUSALS:
    api.add_exception_handler(refusal, answer_refusal)
for router in settings.API_ROUTERS:
    api.add_router("", router)
for part in (project, members, tokens, trail):
    api.add_router("", part.router)


@api.get("/docs", auth=None, include_in_schema=False)
def reference(request: HttpRequest, topic: str = "") -> HttpResponse:
    return reference_page(request, api.get_openapi_schema(), topic)
