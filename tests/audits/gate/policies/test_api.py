"""The policy, the baseline, sign-offs and badges."""

import pytest
from django.test import Client

from tests.support.api import personal, send
from tests.support.policies import rules
from tests.support.results import form

LENIENT = rules("blockOn: []")


@pytest.fixture
def admin(people, project):
    return personal(people["admin"], project)


def test_a_policy_is_tried_then_saved_and_judges_later_runs(api, admin, judged):
    judged(form("a.html", "port", severity="moderate"), trace_id="pr-1")
    strict = rules("blockOn: [{severity: moderate}]")

    [trial] = send(admin, "policy/trial", {"text": strict}).json()
    assert (trial["before"], trial["after"], api.get("/api/v1/policy").json()) == ("warned", "blocked", {"text": ""})

    send(admin, "policy", {"text": strict, "basedOn": ""}, "put")
    later = send(api, "traces/pr-1/retry").json()["run"]
    assert [it["text"] for it in api.get(f"/api/v1/traces/pr-1/runs/{later}/policy").json()] == [strict]


def test_a_stale_or_broken_policy_is_not_saved(api, admin):
    send(admin, "policy", {"text": LENIENT}, "put")

    assert send(admin, "policy", {"text": "", "basedOn": "# older"}, "put").status_code == 409
    assert "line" in send(admin, "policy", {"text": rules("blokOn: []")}, "put").json()["detail"]
    assert api.get("/api/v1/policy").json() == {"text": LENIENT}


def test_a_run_is_pinned_as_the_baseline_and_unpinned(api, admin, judged):
    judged(form("a.html", "port"), trace_id="pr-1", branch="next")

    assert send(admin, "baseline", {"traceId": "pr-1", "run": 1}, "put").json()["run"] == 1
    assert admin.delete("/api/v1/baseline").json() == {"targetBranch": "main", "traceId": None, "run": None}
    assert [(it["name"], it["traceId"]) for it in api.get("/api/v1/branches").json()] == [("next", "pr-1")]


def test_a_sign_off_counts_only_for_the_run_that_was_looked_at(api, admin, judged):
    judged(form("a.html", status="partial"), trace_id="pr-1")
    judged(form("b.html"), trace_id="pr-2")
    assert send(api, "traces/pr-1/runs/1/release", {"version": "1"}).json()["status"] == "unsigned"

    assert send(admin, "releases/1/sign-off", {"traceId": "pr-2", "run": 1, "note": "Read"}).status_code == 400
    assert send(admin, "releases/1/sign-off", {"traceId": "pr-1", "run": 1, "note": "Read"}).json()["approved"]


def test_a_badge_is_public_until_it_is_removed(api):
    badge = send(api, "badges", {"branch": "main"}).json()
    assert Client().get(badge["address"]).status_code == 200

    api.delete(f"/api/v1/badges/{badge['id']}")
    assert Client().get(badge["address"]).status_code == 404
