import json
from urllib.parse import urlencode

import pytest
from django.test import Client

from audits.integrations.forges.github import GitHub
from audits.integrations.models import Connection, Delivery
from audits.models import Run
from tests.support.forges.base import Reply
from tests.support.forges.fixtures import settle

BAD = {"a.html": "<input id=x>"}


def test_a_signature_is_checked_as_in_github_s_own_example():
    headers = {"X-Hub-Signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"}
    assert GitHub.is_authentic(headers, b"Hello, World!", "It's a Secret to Everybody")
    assert not GitHub.is_authentic(headers, b"Hello, World?", "It's a Secret to Everybody")


def test_it_is_answered_before_the_forge_is_asked_anything(forge):
    forge.calls.clear()
    assert forge.push(BAD).status_code == 202
    assert (forge.calls, Delivery.objects.get().state) == ([], "queued")


def test_without_the_secret_nothing_is_queued(forge, signed_in_as):
    event = forge.push_event("main")
    assert forge.deliver(event, secret="wrông").status_code == 401
    assert Client().post(forge.hook_url, event[1], "application/json").status_code == 401
    assert Client().post(f"/hooks/{'0' * 8}-0000-0000-0000-{'0' * 12}").status_code == 404
    assert not Delivery.objects.exists()
    assert "came with a wrong secret" in signed_in_as("admin").get(Connection.objects.get().get_absolute_url()).text


def test_a_redelivery_does_nothing_twice(forge):
    pull = forge.open_pull(BAD)
    settle()
    statuses, event = list(forge.statuses), forge.pull_event(pull, "opened")
    assert [forge.deliver(event, key="again").status_code for _ in range(2)] == [202, 200]
    settle()
    assert (Run.objects.count(), forge.statuses, len(forge.comments_on(pull))) == (1, statuses, 1)


def test_a_redelivery_of_one_that_failed_tries_again(github):
    github.commit("main", BAD)
    github.go_wrong("git/ref", Reply(401, {"message": "Bad credentials"}))
    for runs in (0, 1):
        assert github.deliver(github.push_event("main"), key="same").status_code == 202
        settle()
        assert Run.objects.count() == runs


def test_what_needs_no_audit_is_only_noted(forge):
    name, payload = forge.push_event("main")
    forge.push(BAD, branch="topic")
    forge.deliver((name, payload | {"ref": "refs/tags/main"}))
    forge.deliver((name, json.loads(json.dumps(payload).replace("north/shop", "north/other"))))
    forge.deliver(("issues", {}))
    assert list(Delivery.objects.order_by("pk").values_list("state", "outcome")) == [
        ("finished", "Only pushes to main are audited."),
        ("finished", "This event needs no audit."),
        ("finished", "It is about another repository, north/other."),
        ("finished", "This event needs no audit."),
    ]


@pytest.mark.parametrize(
    "damage", [lambda it: "[]", lambda it: it[:-9], lambda it: it.replace('"topic"', '"a\\u0000"')]
)
def test_a_signed_but_malformed_payload_is_refused(forge, damage):
    name, payload = forge.pull_event(forge.open_pull(BAD), "opened")
    body = damage(json.dumps(payload)).encode()
    headers = forge.hook_headers(name, body, "key", forge.secret) | {"Content-Type": "application/json"}
    assert (forge.send(forge.hook_url, body, headers).status_code, Delivery.objects.count()) == (400, 1)


def test_github_s_default_content_type_is_read_too(github):
    body = urlencode({"payload": json.dumps(github.push_event("main")[1])}).encode()
    headers = github.hook_headers("push", body, "key", github.secret)
    response = github.send(github.hook_url, body, headers | {"Content-Type": "application/x-www-form-urlencoded"})
    assert response.status_code == 202
