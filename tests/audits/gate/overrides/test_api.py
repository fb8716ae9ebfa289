import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.api import personal, send
from tests.support.results import form

ASK = "traces/pr-1/runs/1/overrides"
TERMS = {"scope": "trace", "ground": "risk", "reason": "The vendor mends it in May"}


@pytest.fixture(autouse=True)
def run(judged):
    return judged(form("a.html", "port", "pier"), trace_id="pr-1", branch="main")


@pytest.fixture
def owner(people, project):
    return personal(people["product_owner"], project)


def test_a_pipeline_asks_and_only_a_person_approves_or_revokes(api, owner, gate):
    assert send(api, ASK, TERMS).json()["state"] == "requested"
    assert (send(api, "overrides/1/approve").json()["code"], gate()) == ("needs_a_person", "blocked")

    assert owner.generic("POST", "/api/v1/overrides/1/approve").json()["approvedBy"] == "product_owner"
    assert gate() == "override"
    assert [it["override"] for it in api.get("/api/v1/traces/pr-1/runs/1/findings?kind=suppressed").json()] == [1, 1]
    assert [len(api.get(f"/api/v1/overrides?state={it}").json()) for it in ("requested", "approved")] == [0, 1]

    assert "Write a note" in send(owner, "overrides/1/revoke").json()["detail"]
    assert (send(owner, "overrides/1/revoke", {"note": "No"}).json()["state"], gate()) == ("revoked", "blocked")


def test_a_rejected_request_cannot_be_approved(api, owner, gate):
    send(api, ASK, TERMS | {"scope": "finding", "findings": [1]})

    assert send(owner, "overrides/1/reject", {"note": "Mend it"}).json()["state"] == "declined"
    assert "already declined" in send(owner, "overrides/1/approve").json()["detail"]
    assert gate() == "blocked"


def test_in_a_regulated_tenant_nobody_approves_their_own(owner, people, project, gate):
    project.tenant.is_regulated = True
    project.tenant.save()

    assert send(owner, ASK, TERMS).json()["state"] == "requested"
    assert (send(owner, "overrides/1/approve").status_code, gate()) == (403, "blocked")
    send(personal(people["admin"], project), "overrides/1/approve")
    assert gate() == "override"


@pytest.mark.parametrize(("scopes", "state"), [(["triage"], "requested"), (["triage", "approve"], "approved")])
@pytest.mark.parametrize("way", ["trace", "chosen", "import"])
def test_an_approvers_request_needs_no_queue_only_if_the_token_may_approve(people, project, scopes, state, way):
    owner = personal(people["product_owner"], project, scopes)
    if way == "import":
        listed = b"exceptions: [{ruleId: label, moduleId: a, justification: Later}]"
        owner.post("/api/v1/overrides/import", {"file": SimpleUploadedFile("a.yaml", listed)})
    else:
        send(owner, ASK, TERMS | {"scope": way, "findings": [1, 2] if way == "chosen" else []})

    assert project.overrides.get().state == state


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"scope": "finding"}, "exactly one"),
        ({"findings": [1]}, "takes none"),
        ({"reason": " "}, "reason"),
        ({"expires": "2001-01-01T00:00:00Z"}, "future"),
        ({"expires": "9999-12-31T23:59:59-12:00"}, "expires"),
        ({"scope": "gate"}, "admin role"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(api, project, terms, cause):
    assert cause in send(api, ASK, TERMS | terms).json()["detail"]
    assert not project.overrides.exists()
