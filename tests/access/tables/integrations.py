import json

from audits.integrations.models import Connection
from tests.access.routes import PERSON, PROJECT, PUBLIC, TOKEN, delete, get, post, put
from tests.support.forges.fixtures import connected
from tests.support.forges.github import FakeGitHub
from tests.support.results import form

PAGE, API = f"{PROJECT}pull-requests/", "/api/v1/repository"
KEY = "11111111-1111-4111-8111-111111111111"
TOKEN_FIELD = {"token": FakeGitHub.token}

ROUTES = [
    get(PAGE),
    post(f"{PAGE}connect/", "admin"),
    post(f"{PAGE}test/", "admin"),
    post(f"{PAGE}token/", "admin", TOKEN_FIELD),
    post(f"{PAGE}secret/", "admin"),
    post(f"{PAGE}disconnect/", "admin"),
    post(f"{PAGE}check/", "developer", {"number": 1}),
    post(f"/hooks/{KEY}", PUBLIC, "{}"),  # with the signature that `prepare` gives everyone
    get(API, PERSON),
    delete(API, PERSON),
    post(f"{API}/test", PERSON),
    put(f"{API}/token", PERSON, json.dumps(TOKEN_FIELD)),
    post(f"{API}/secret", PERSON),
    post(f"{API}/checks", TOKEN, "{}"),
    get(f"{API}/deliveries", TOKEN),
    get(f"{API}/pull-requests", TOKEN),
    get("/api/v1/traces/pr-1/terms", TOKEN),
]


def prepare(fixture):
    forge = FakeGitHub().__enter__()
    fixture("request").addfinalizer(forge.__exit__)
    connected(forge, fixture("project"), fixture("settings"))
    Connection.objects.update(key=KEY)
    signature = forge.hook_headers("ping", b"{}", "", forge.secret)["X-Hub-Signature-256"]
    for client in fixture("visitors").values():
        client.defaults["HTTP_X_HUB_SIGNATURE_256"] = signature
    fixture("judged")(form("a.html", "x"), trace_id="pr-1")
    return {}
