from types import SimpleNamespace

import pytest

from studio.api import rates
from tests.support.api import send
from tests.support.servers import free_port


@pytest.fixture
def clock(monkeypatch, settings):
    settings.API_READS_PER_MINUTE, settings.API_WRITES_PER_MINUTE = 3, 1
    clock = SimpleNamespace(now=6045, time=lambda: clock.now)
    monkeypatch.setattr(rates, "time", clock)
    return clock


def use_redis(settings, url):
    settings.CACHES = settings.CACHES | {"rates": {"BACKEND": "studio.api.rates.SharedRedisCache", "LOCATION": url}}


def test_a_token_past_its_limit_waits_for_the_next_minute(api_for, project, clock):
    api = api_for(project)
    answers = [api.get("/api/v1/traces") for _ in range(4)]

    assert [(it.status_code, it["X-RateLimit-Remaining"]) for it in answers] == [
        (200, "2"),
        (200, "1"),
        (200, "0"),
        (429, "0"),
    ]
    assert (answers[-1]["Retry-After"], answers[-1].json()["code"]) == ("15", "rate_limited")
    assert api_for(project).get("/api/v1/traces").status_code == 200
    assert [send(api, "badges", {"branch": name}).status_code for name in "ab"] == [201, 429]
    assert project.badges.count() == 1

    clock.now += 15
    assert api.get("/api/v1/traces").status_code == 200


@pytest.mark.deployment
def test_processes_share_one_count_in_redis(api_for, project, clock, settings, redis_url):
    api, statuses = api_for(project), []
    for _ in range(4):
        rates._client.cache_clear()  # as in another process, nothing but Redis is left of the last request
        use_redis(settings, redis_url)
        statuses.append(api.get("/api/v1/traces").status_code)

    assert statuses == [200, 200, 200, 429]


def test_the_api_answers_while_redis_is_away(api_for, project, clock, settings):
    use_redis(settings, f"redis://127.0.0.1:{free_port()}/0")

    assert api_for(project).get("/api/v1/traces").status_code == 200
