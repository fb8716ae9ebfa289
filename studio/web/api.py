"""The root of /api/v1/."""

from django.conf import settings
from ninja import NinjaAPI

from studio.api.auth import ProjectToken
from studio.api.bodies import BodyParser
from studio.api.errors import REFUSALS, answer_refusal
from studio.api.guard import guarded

# Not ninja's docs page: it loads its scripts from a CDN, and fails the studio's own audit.
api = NinjaAPI(
    title="Accessibility Studio",
    version="1",
    urls_namespace="api",
    auth=ProjectToken(),
    parser=BodyParser(),
    docs_url=None,
)
api.add_decorator(guarded, mode="view")
for refusal in REFUSALS:
    api.add_exception_handler(refusal, answer_refusal)
for router in settings.API_ROUTERS:
    api.add_router("", router)
