import re

import pytest

from studio.accounts.tokens import create_token, find_token
from studio.api.root import api
from studio.projects.access import Operator
from studio.projects.models import Token
from studio.projects.scopes import PIPELINE_SCOPES, Scope
from tests.support.api import bearing, personal, send

PAGE = "/projects/north/shop/settings/tokens/"


def test_each_route_refuses_a_token_that_has_every_scope_but_its_own(people, project):
    lacking = {scope.value: personal(people["admin"], project, set(Scope) - {scope}) for scope in Scope}
    pipeline = bearing(create_token(Operator.AT_CONSOLE, project, "ci"))
    for path, methods in api.get_openapi_schema()["paths"].items():
        for method, operation in methods.items():
            for [scope] in (way["ProjectToken"] for way in operation.get("security", [])):
                address = re.sub(r"\{\w+\}", "1", path)
                assert lacking[scope].generic(method, address).json()["code"] == "missing_scope", (method, path)
                assert method == "get" or scope != "read", (method, path)
                if scope not in PIPELINE_SCOPES:
                    assert pipeline.generic(method, address).json()["code"] == "needs_a_person", (method, path)


def test_a_token_from_before_scopes_keeps_its_powers_and_gains_none(project):
    secret = create_token(Operator.AT_CONSOLE, project, "ci")
    digest = find_token(secret).digest
    Token.objects.all().delete()
    Token.objects.create(project=project, name="ci", digest=digest)  # with the default that the migration gives
    old = bearing(secret)

    assert old.get("/api/v1/token").json()["scopes"] == ["read", "audit", "repair", "release", "compare"]
    assert send(old, "badges", {"branch": "main"}).status_code == old.get("/api/v1/trail").status_code == 403


def test_a_personal_token_follows_its_owners_role_and_ends_with_it(people, project):
    mine, memberships = personal(people["admin"], project), people["admin"].memberships
    assert send(mine, "project", {"targetBranch": "next"}, "patch").json()["targetBranch"] == "next"

    memberships.update(role="viewer")
    assert mine.get("/api/v1/token").json()["role"] == "viewer"
    assert send(mine, "project", {"targetBranch": "main"}, "patch").status_code == 403

    memberships.all().delete()
    assert mine.get("/api/v1/traces").status_code == 401


def test_a_deactivated_persons_token_stops(people, project):
    mine = personal(people["developer"], project)
    people["developer"].is_active = False
    people["developer"].save()

    assert mine.get("/api/v1/traces").status_code == 401


def test_a_personal_token_reaches_only_its_own_project(people, project, other_project, queue):
    other_project.memberships.create(user=people["admin"], role="admin")
    queue({"secret.html": "<p>Hello</p>"}, to=other_project, trace_id="pr-9")
    mine = personal(people["admin"], project)

    assert mine.get("/api/v1/traces").json() == mine.get("/api/v1/search?q=pr-9").json()["traces"] == []
    assert mine.get("/api/v1/traces/pr-9").status_code == 404


def test_an_admin_makes_and_revokes_a_pipelines_token_no_stronger_than_their_own(people, project):
    mine = personal(people["admin"], project, ["admin", "read", "approve"])
    assert send(mine, "tokens", {"name": "ci", "scopes": ["audit"]}).status_code == 403
    assert "Only a personal" in send(mine, "tokens", {"name": "ci", "scopes": ["approve"]}).json()["detail"]

    made = send(mine, "tokens", {"name": "ci", "scopes": ["read"]}).json()
    assert bearing(made["secret"]).get("/api/v1/traces").status_code == 200
    assert made["secret"] not in mine.get("/api/v1/tokens").text
    mine.delete(f"/api/v1/tokens/{made['id']}")
    assert bearing(made["secret"]).get("/api/v1/traces").status_code == 401


def test_a_member_makes_a_personal_token_that_only_they_and_admins_see(signed_in_as, people):
    form = {"personal": "", "personal-name": "My laptop", "personal-scopes": ["read"], "personal-has_scopes": "True"}
    token = find_token(signed_in_as("viewer").post(PAGE, form).context["personal_secret"])

    assert (token.user, token.scopes) == (people["viewer"], ["read"])
    seen_by = {who for who in people if "My laptop" in signed_in_as(who).get(PAGE.removesuffix("tokens/")).text}
    assert seen_by == {"viewer", "admin"}
    assert signed_in_as("product_owner").post(f"{PAGE}{token.pk}/revoke/").status_code == 403
    signed_in_as("viewer").post(f"{PAGE}{token.pk}/revoke/")
    assert Token.objects.get().revoked_at


@pytest.mark.parametrize("scopes", [[], ["approve"]])
def test_the_page_makes_no_pipeline_token_without_scopes_or_with_a_persons(signed_in_as, scopes):
    page = signed_in_as("admin").post(PAGE, {"name": "ci", "has_scopes": "True", "scopes": scopes})

    assert "scopes" in page.context["token_form"].errors
    assert not Token.objects.exists()
