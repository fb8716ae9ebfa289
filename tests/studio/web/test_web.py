import asyncio

import httpx
import pytest
from django.contrib import admin
from django.core.asgi import get_asgi_application
from django.urls import reverse

from studio.web.body_limit import BodyLimit
from tests.support.samples import NO_ALT
from tests.support.servers import free_port


def test_pages_allow_only_the_studios_own_scripts(client, db):
    policy = client.get("/sign-in/")["Content-Security-Policy"]

    assert "script-src 'self';" in policy
    assert "unsafe" not in policy


def test_a_swap_after_the_session_ended_reloads_the_page(client, db):
    assert client.get("/traces/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_health_is_503_without_redis(client, db, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"

    response = client.get("/healthz")

    assert (response.status_code, response.json()["problems"]) == (503, ["Redis does not answer at REDIS_URL."])


@pytest.mark.parametrize("states_its_length", [True, False])
def test_an_oversized_request_is_refused(states_its_length):
    async def chunks():
        for _ in range(3):
            yield bytes(60)

    async def post():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(BodyLimit(get_asgi_application(), 100))) as client:
            return await client.post(
                "http://localhost/api/v1/runs", content=bytes(180) if states_its_length else chunks()
            )

    assert asyncio.run(post()).status_code == 413


def test_the_admin_shows_every_model_and_cannot_rewrite_a_run(admin_client, audited, project, api_for):
    run = audited({"a.html": NO_ALT})
    api_for(project)

    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert admin_client.get(reverse(f"{name}_changelist")).status_code == 200
        if row := model.objects.first():
            assert admin_client.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200
    assert admin_client.post(reverse("admin:audits_run_change", args=[run.pk]), {"status": "passed"}).status_code == 403
