"""Links and tokens end with the role, and never come back."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from studio.accounts.members import remove_member, set_member
from studio.accounts.tokens import create_personal_token, find_token
from studio.projects.models import Role, Token, User
from studio.projects.password_links import new_link_path

SETTINGS = "/projects/north/shop/settings/"
NEW = dict.fromkeys(["new_password1", "new_password2"], "another long password")


def works(link):
    return "no longer works" not in Client().get(link, follow=True).text


def test_only_the_newest_link_works_and_a_reload_keeps_it(signed_in_as, people, project):
    first = set_member(people["admin"], project, "ada", Role.DEVELOPER)
    admin, ada = signed_in_as("admin"), project.memberships.get(user__username="ada")
    address, form = f"{SETTINGS}members/{ada.pk}/password/", {"link_number": ada.user.link_number}

    second = admin.post(address, form).context["invitation"]

    assert "already made" in admin.post(address, form, follow=True).text
    assert (works(first), works(second)) == (False, True)


def test_a_mailed_link_ends_the_one_before(db, client, mail):
    first = new_link_path(User.objects.create_user("ada", "ada@example.com", "a password"))
    client.post("/account/forgot/", {"email": "ada@example.com"})

    assert (works(first), works(re.search(r"/invitations/\S+", mail[0].body)[0])) == (False, True)


def test_removal_ends_a_link_that_is_already_open_and_a_return_brings_a_new_one(people, project, client, mail):
    first = set_member(people["admin"], project, "ada", Role.VIEWER, "typo@example.com")
    opened = client.get(first).url

    remove_member(people["admin"], project.memberships.get(user__username="ada"))
    second = set_member(people["admin"], project, "ada", Role.ADMIN, "ada@example.com")

    client.post(opened, NEW)
    assert not User.objects.get(username="ada").has_usable_password()
    assert (works(first), works(second), mail[-1].to) == (False, True, ["ada@example.com"])


@pytest.mark.parametrize("remover", ["admin", "developer"])
def test_a_removed_members_tokens_stay_revoked_when_they_return(people, project, other_project, remover):
    leaver = people["developer"]
    set_member(people["admin"], project, "developer", Role.ADMIN)
    other_project.memberships.create(user=leaver, role="viewer")
    here, elsewhere = (create_personal_token(leaver, it, "mine", ["read"]) for it in (project, other_project))

    remove_member(people[remover], project.memberships.get(user=leaver))
    project.memberships.create(user=leaver, role="developer")

    assert (find_token(here), find_token(elsewhere).user) == (None, leaver)
    assert project.tenant.chain.entries.filter(action="TokenRevoked").count() == 1


@pytest.mark.parametrize("way", ["nothing", "membership", "deactivation", "tenant admin"])
def test_losing_a_role_in_django_admin_ends_links_and_tokens_too(project, client, way):
    ada = User.objects.create_user("ada")
    membership = project.memberships.create(user=ada, role="viewer")
    address = f"/admin/projects/user/{ada.pk}/change/"
    row = {"id": membership.pk, "user": ada.pk, "project": project.pk, "role": "viewer"}
    form = {"username": "ada", "is_active": "on", "memberships-TOTAL_FORMS": 1, "memberships-INITIAL_FORMS": 1}
    form |= {f"memberships-0-{name}": value for name, value in row.items()}
    form |= {"membership": {"memberships-0-DELETE": "on"}, "deactivation": {"is_active": ""}}.get(way, {})
    if way == "tenant admin":
        membership.delete()
        project.tenant.admins.add(ada)
        address, form = f"/admin/projects/tenant/{project.tenant_id}/change/", {"slug": "north", "name": "North"}
    link = new_link_path(ada)
    create_personal_token(ada, project, "mine", ["read"])
    client.force_login(User.objects.create_superuser("operator"))

    assert client.post(address, form).status_code == 302

    assert works(link) == (Token.objects.get().revoked_at is None) == (way == "nothing")


def test_the_upgrade_revokes_the_tokens_of_those_who_had_left(people, project, other_project, api_for):
    api_for(project)
    for name in ("viewer", "developer", "admin", "outsider"):
        create_personal_token(people[name], other_project if name == "outsider" else project, name, ["read"])
    people["viewer"].memberships.all().delete()
    User.objects.filter(username="developer").update(is_active=False)

    import_module("studio.projects.migrations.0004_link_number").revoke_paused_tokens(apps, None)

    assert {it.name for it in Token.objects.filter(revoked_at=None)} == {"ci", "admin", "outsider"}
