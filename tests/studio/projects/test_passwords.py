import re
from datetime import timedelta

import pytest
from django.utils import timezone

from studio.projects.models import SignInFailure, User

PASSWORD = "a long test password"
NEW = dict.fromkeys(["new_password1", "new_password2"], "another long password")
SETTINGS = "/projects/north/shop/settings/"


@pytest.fixture
def ada(project):
    user = User.objects.create_superuser("ada", "ada@example.com", PASSWORD)
    project.memberships.create(user=user, role="viewer")
    return user


@pytest.mark.parametrize("page", ["/sign-in/", "/admin/login/"])
def test_guesses_are_limited_without_locking_the_person_out_elsewhere(ada, client, page):
    def sign_in(password, address="192.0.2.1"):
        return client.post(page, {"username": "ada", "password": password}, REMOTE_ADDR=address)

    for _ in range(5):
        assert "too many attempts" not in sign_in("guess").text
    assert "too many attempts" in sign_in(PASSWORD).text
    assert sign_in(PASSWORD, "192.0.2.2").status_code == 302

    client.logout()
    SignInFailure.objects.update(at=timezone.now() - timedelta(minutes=16))
    assert sign_in(PASSWORD).status_code == 302


def test_an_admin_makes_a_password_link_only_for_someone_with_no_more_rights(
    ada, signed_in_as, project, other_project, people, client
):
    def link_for(name):
        membership = project.memberships.get(user__username=name)
        response = signed_in_as("admin").post(f"{SETTINGS}members/{membership.pk}/password/")
        return response.context and response.context["invitation"]

    other_project.memberships.create(user=people["developer"], role="viewer")
    assert (link_for("ada"), link_for("developer")) == (None, None)

    client.post(client.get(link_for("viewer")).url, NEW)
    assert User.objects.get(username="viewer").check_password(NEW["new_password1"])
    assert [it.action for it in project.tenant.chain.entries.order_by("pk")] == ["PasswordLinkMade", "PasswordChanged"]


def test_a_forgotten_password_is_reset_by_e_mail(ada, client, mail):
    for address in ("nobody@example.com", "ada@example.com"):
        assert client.post("/account/forgot/", {"email": address}).url == "/sign-in/"
    (message,) = mail

    client.post(client.get(re.search(r"/invitations/\S+", message.body)[0]).url, NEW)

    assert User.objects.get(username="ada").check_password(NEW["new_password1"])


def test_without_e_mail_the_page_says_whom_to_ask(ada, client, mailoutbox):
    assert "sends no e-mail" in client.post("/account/forgot/", {"email": ada.email}).text
    assert mailoutbox == []


def test_an_invitation_is_mailed(signed_in_as, mail):
    page = signed_in_as("admin").post(
        f"{SETTINGS}members/", {"username": "new", "role": "viewer", "email": "n@example.com"}
    )
    assert page.context["invitation"].removeprefix("http://testserver") in mail[0].body


def test_changing_the_address_takes_the_password(ada, client):
    client.force_login(ada)
    for password, expected in (("guess", "ada@example.com"), (PASSWORD, "new@example.com")):
        client.post("/account/email/", {"email": "new@example.com", "password": password})
        assert User.objects.get(username="ada").email == expected
