import pytest
import requests
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.test import Client

from studio.accounts.members import password_reset_path, set_member
from studio.projects.access import Operator, projects_of
from studio.projects.models import Role, User
from studio.sso.models import Identity
from tests.support.oidc import CLIENT_ID, CLIENT_SECRET, Provider, new_key
from tests.support.servers import free_port

PASSWORD = "a long test password"
ADA = {"sub": "1815", "email": "ada@example.com", "email_verified": True}


@pytest.fixture(scope="module")
def running_provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(autouse=True)
def provider(running_provider, settings, project):
    settings.OIDC_ISSUER, settings.OIDC_TENANT = running_provider.issuer, project.tenant.slug
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = CLIENT_ID, CLIENT_SECRET
    settings.PUBLIC_URL = "http://testserver"
    running_provider.reset()
    return running_provider


@pytest.fixture
def sign_in(provider):
    def through_provider(claims, then="/"):
        provider.claims, client = claims, Client()
        return client.get(callback_for(client, then), follow=True)

    return through_provider


def callback_for(client, then="/"):
    return requests.get(client.get("/sso/", {"next": then}).url, allow_redirects=False, timeout=30).headers["location"]


def who(page):
    return get_user(page.client).username


def test_a_new_person_has_no_role_until_an_admin_gives_one(sign_in, project):
    page = sign_in(ADA)

    ada = User.objects.get()
    assert (who(page), ada.is_staff, ada.has_usable_password()) == ("ada@example.com", False, False)
    assert not projects_of(ada)
    assert project.tenant.chain.entries.get().action == "IdentityConnected"

    set_member(Operator.AT_CONSOLE, project, "ada@example.com", Role.VIEWER)
    assert page.client.get(project.settings_url).status_code == 200


def test_a_person_is_known_by_subject_and_not_by_address(sign_in):
    first = who(sign_in(ADA))

    assert who(sign_in(ADA | {"sub": "her successor"})) == "ada@example.com-2"
    assert who(sign_in(ADA | {"email": "lovelace@example.com"})) == first
    assert User.objects.get(username=first).email == "lovelace@example.com"


def test_the_same_subject_at_another_issuer_is_someone_else(sign_in):
    first = who(sign_in({"sub": "1"}))
    Identity.objects.update(issuer="https://earlier.example")

    assert (first, who(sign_in({"sub": "1"}))) == ("person", "person-2")


@pytest.mark.parametrize("verified", [{}, {"email_verified": False}, {"email_verified": "false"}])
def test_an_unverified_address_takes_over_no_account(sign_in, verified):
    User.objects.create_user("ada", "ada@example.com")

    page = sign_in({"sub": "2", "email": "ada@example.com", "preferred_username": "Ada"} | verified)

    assert (who(page), get_user(page.client).email) == ("Ada-2", "")


def test_a_verified_address_accepts_an_invitation_and_ends_its_link(sign_in, provider, project, client):
    link = set_member(Operator.AT_CONSOLE, project, "ada", Role.DEVELOPER, "Ada@example.com")
    provider.userinfo = ADA  # some providers keep the address out of the ID token

    assert who(sign_in({"sub": ADA["sub"]})) == "ada"
    assert "no longer works" in client.get(link).text


@pytest.mark.parametrize(
    ("userinfo", "status", "expected"),
    [
        (ADA, 200, "ada"),
        (ADA | {"email_verified": False}, 200, "ada-2"),
        (ADA | {"email": "other@example.com"}, 200, "other@example.com"),
        ({"email_verified": True}, 200, "ada-2"),
        (ADA | {"sub": "someone else"}, 200, ""),
        (ADA, 401, "ada-2"),
        (ADA, 503, ""),
    ],
)
def test_userinfo_is_asked_when_the_id_token_does_not_say_whether_the_address_is_verified(
    sign_in, provider, project, userinfo, status, expected
):
    set_member(Operator.AT_CONSOLE, project, "ada", Role.DEVELOPER, ADA["email"])
    provider.userinfo, provider.userinfo_status = userinfo, status

    assert who(sign_in({"sub": ADA["sub"], "email": ADA["email"]})) == expected


def test_an_account_with_a_password_is_connected_only_with_that_password(sign_in):
    User.objects.create_user("ada", "ada@example.com", PASSWORD)

    page = sign_in(ADA, then="/traces/")
    assert "not your password" in page.client.post("/sso/connect/", {"password": "guess"}).text
    assert Client().post("/sso/connect/", {"password": PASSWORD}).url == "/sign-in/"
    assert (who(page), Identity.objects.count()) == ("", 0)

    assert page.client.post("/sso/connect/", {"password": PASSWORD}).url == "/traces/"
    assert who(sign_in(ADA)) == "ada"


def test_typing_in_another_s_address_does_not_keep_them_out(sign_in):
    claimant = User.objects.create_user("ada@example.com", "ada@example.com", PASSWORD)

    page = sign_in(ADA, then="/traces/")
    assert Client().post("/sso/connect/", {"new": ""}).url == "/sign-in/"
    assert page.client.post("/sso/connect/", {"new": ""}).url == "/traces/"

    assert who(page) == who(sign_in(ADA)) == "ada@example.com-2"
    assert not claimant.identities.exists()


def test_an_address_on_two_accounts_opens_neither(sign_in):
    for name in ("ada", "lovelace"):
        User.objects.create_user(name, "ada@example.com")

    page = sign_in(ADA)

    assert (who(page), "Several accounts" in page.text) == ("", True)


@pytest.mark.parametrize("has_signed_in", [True, False])
def test_a_deactivated_person_stays_out(sign_in, has_signed_in):
    User.objects.create_user("ada", "ada@example.com")
    if has_signed_in:
        sign_in(ADA)
    User.objects.update(is_active=False)

    page = sign_in(ADA)

    assert (who(page), "is closed" in page.text, User.objects.count()) == ("", True, 1)


def test_an_erased_person_stays_out_until_an_operator_lets_them_back(sign_in, admin_client):
    get_user(sign_in(ADA).client).delete()

    assert "is closed" in sign_in(ADA).text
    admin_client.post(f"/admin/sso/identity/{Identity.objects.get(refused_at__isnull=False).pk}/delete/", {"post": "y"})
    assert who(sign_in(ADA)) == "ada@example.com"


@pytest.mark.parametrize(
    "wrong", [{"nonce": "another"}, {"aud": "another"}, {"iss": "https://another.example"}, {"exp": 1}, {"sub": ""}]
)
def test_an_id_token_that_is_not_for_this_sign_in_is_refused(sign_in, wrong):
    assert "did not work" in sign_in(ADA | wrong).text
    assert not User.objects.exists()


def test_an_id_token_signed_with_another_key_is_refused(sign_in, provider):
    provider.signs_with = new_key()

    assert "did not work" in sign_in(ADA).text
    assert not User.objects.exists()


def test_a_callback_works_once_and_only_in_the_browser_that_began(provider, client):
    provider.claims = ADA
    callback = callback_for(client)

    assert [it.get(callback).url for it in (Client(), client, client)] == ["/sign-in/", "/", "/sign-in/"]


def test_a_refusal_at_the_provider_shows_none_of_its_words(client):
    page = client.get("/sso/callback/", {"error": "access_denied", "error_description": "Call us"}, follow=True)

    assert ("did not work" in page.text, "Call us" in page.text) == (True, False)


def test_a_provider_that_is_away_leaves_the_password_form(client, settings):
    settings.OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"

    page = client.get("/sso/", follow=True)

    assert ("did not work" in page.text, 'name="password"' in page.text) == (True, True)


@pytest.mark.parametrize("elsewhere", ["https://another.example/", "//another.example/", "/\\another.example", "x"])
def test_signing_in_never_leads_to_another_site(sign_in, elsewhere):
    assert sign_in(ADA, then=elsewhere).redirect_chain == [("/", 302)]


def test_where_passwords_are_off_only_operators_use_one(settings, project, client):
    settings.OIDC_ONLY = True
    User.objects.create_superuser("operator", password=PASSWORD)
    link = set_member(Operator.AT_CONSOLE, project, "ada", Role.DEVELOPER)

    client.post(client.get(link).url, dict.fromkeys(["new_password1", "new_password2"], PASSWORD))

    assert not get_user(client).is_authenticated
    assert "turned off" in client.post("/sign-in/", {"username": "ada", "password": PASSWORD}).text
    assert client.post("/sign-in/", {"username": "operator", "password": PASSWORD}).url == "/"


@pytest.mark.parametrize("page", ["/account/password/", "/account/email/"])
def test_a_person_with_no_password_is_not_asked_for_one(sign_in, page):
    assert "are changed there" in sign_in(ADA).client.get(page).text


def test_only_an_operator_can_put_a_password_on_a_connected_account(sign_in, project, people):
    ada = get_user(sign_in(ADA).client)
    set_member(people["admin"], project, ada.username, Role.VIEWER)

    with pytest.raises(ValidationError, match="Only an operator"):
        password_reset_path(people["admin"], ada.memberships.get())
    assert password_reset_path(User.objects.create_superuser("operator"), ada.memberships.get())
