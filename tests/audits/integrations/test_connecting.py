import pytest
from django.core import serializers

from audits.integrations.models import Connection, Delivery
from audits.models import Branch, Trace
from studio.audit_log.models import Entry
from tests.support.api import personal, send
from tests.support.forges.fixtures import settle
from tests.support.forges.gitlab import FakeGitLab

PAGE = "/projects/north/shop/pull-requests/"


@pytest.fixture
def unconnected(settings):
    with FakeGitLab() as forge:
        settings.GIT_ORIGINS = [forge.origin]
        forge.fields = {name: getattr(forge, name) for name in ("service", "api_url", "repository", "token")}
        yield forge


def test_connecting_shows_the_secret_once_stores_both_secrets_sealed_and_sets_the_baseline(unconnected, signed_in_as):
    unconnected.commit("main", {"a.html": "<input id=x>"})
    admin = signed_in_as("admin")
    response = admin.post(f"{PAGE}connect/", unconnected.fields | {"repository": " north/shop.git "})
    secret = response.context["secret"]
    assert (secret in response.text, "no-store" in response["Cache-Control"]) == (True, True)
    settle()
    kept = serializers.serialize("json", [Connection.objects.get(), *Entry.objects.all()]) + admin.get(PAGE).text
    assert (secret in kept, unconnected.token in kept, "RepositoryConnected" in kept) == (False, False, True)
    assert Branch.objects.get(name="main").findings.count() == 1
    assert "already" in admin.post(f"{PAGE}connect/", unconnected.fields).context["connect_form"].errors["__all__"][0]


def test_a_connection_that_does_not_work_is_not_saved(unconnected, signed_in_as):
    admin = signed_in_as("admin")
    for wrong, message in [
        ({"token": "other-token"}, "access token is wrong"),
        ({"token": "two wörds"}, "no spaces"),
        ({"repository": "north/other"}, "could not read the merge requests"),
        ({"repository": "north/../user"}, "like owner/name"),
        ({"api_url": f"{unconnected.api_url}?x=1"}, "Write the API address"),
        ({"api_url": unconnected.api_url.replace("//", "//me@")}, "Write the API address"),
        ({"api_url": unconnected.api_url.replace("127.0.0.1", "localhost")}, "may not reach localhost"),
    ]:
        response = admin.post(f"{PAGE}connect/", unconnected.fields | wrong)
        assert (message in response.text, unconnected.token in response.text) == (True, False), wrong
    assert not Connection.objects.exists()


def test_the_api_connects_lists_and_disconnects(unconnected, people, project, api_for):
    body = unconnected.fields | {"apiUrl": unconnected.api_url}
    admin, pipeline = personal(people["admin"], project), api_for(project)
    refused = [send(it, "repository", body) for it in (pipeline, personal(people["product_owner"], project))]
    assert [it.status_code for it in refused] == [403, 403]
    made = send(admin, "repository", body).json()
    assert made["webhookSecret"]
    assert admin.get("/api/v1/repository").json() == made | {"webhookSecret": None}

    unconnected.send = lambda *_: None  # opened before there was a webhook
    pull = unconnected.open_pull({"a.html": "<input id=x>"})
    assert send(pipeline, "repository/checks", {"number": 1}).status_code == 202
    settle()
    (listed,) = pipeline.get("/api/v1/repository/pull-requests").json()
    assert (listed["commit"], listed["state"], unconnected.state_of(pull)) == (pull.head, "failure", "failed")
    deliveries = pipeline.get("/api/v1/repository/deliveries").json()
    assert [(it["pullRequest"], it["traceId"]) for it in deliveries] == [(1, listed["traceId"]), (None, None)]

    assert admin.delete("/api/v1/repository").status_code == 204
    assert (Connection.objects.count(), Delivery.objects.count(), Trace.objects.count()) == (0, 0, 1)


def test_a_new_token_is_kept_only_if_it_works_and_a_new_secret_ends_the_old(github, signed_in_as):
    admin, github.token = signed_in_as("admin"), "rotated"
    assert "access token is wrong" in admin.post(f"{PAGE}test/", follow=True).text
    assert "access token is wrong" in admin.post(f"{PAGE}token/", {"token": "mistyped"}).text
    admin.post(f"{PAGE}token/", {"token": "rotated"})
    assert "The token can read north/shop on GitHub" in admin.post(f"{PAGE}test/", follow=True).text
    secret, event = admin.post(f"{PAGE}secret/").context["secret"], github.push_event("main")
    assert [github.deliver(event, secret=it).status_code for it in (github.secret, secret)] == [401, 202]
