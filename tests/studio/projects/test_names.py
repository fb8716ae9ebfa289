"""People are found by their names, however those are typed."""

import socket

from django.contrib.auth import authenticate
from django.urls import reverse

from studio.audit_log import trail
from studio.projects.access import possible_owners
from studio.projects.models import User


def test_signing_in_ignores_a_names_case_unless_two_accounts_differ_by_it(db):
    ann = User.objects.create_user("Ann", password="first one")
    assert authenticate(username="aNN", password="first one") == ann
    User.objects.create_user("ann", password="first one")
    assert [authenticate(username=it, password="first one") for it in ("Ann", "ANN")] == [ann, None]


def test_the_first_admin_can_own_findings_beside_the_members(project, people):
    first = User.objects.create_superuser("first", home_tenant=project.tenant)
    assert {first, people["developer"]} <= set(possible_owners(project))
    assert people["viewer"] not in possible_owners(project)


def test_the_trail_is_searched_by_who_acted_or_was_acted_on(project, people, signed_in_as):
    trail.append(people["developer"], project, "One", "Did one thing.")
    trail.append(people["admin"], project, "Two", f"Removed {trail.mention(people['developer'])}.")
    trail.append(people["admin"], project, "Three", "Did another.")
    address = reverse("audit-trail", args=[project.tenant.slug, project.slug])
    page = signed_in_as("admin").get(address, {"q": people["developer"].username.upper()}).context["page"]
    assert [it.action for it in page] == ["Two", "One"]


def test_an_invitation_that_was_not_mailed_is_reported(project, signed_in_as, settings, transactional_db):
    settings.SENDS_EMAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as deaf:  # bound, but not listening
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        address = reverse("add-member", args=[project.tenant.slug, project.slug])
        page = signed_in_as("admin").post(address, {"username": "bo", "email": "bo@example.org", "role": "viewer"})
    assert "The invitation was not e-mailed. The mail server did not take it." in page.text
