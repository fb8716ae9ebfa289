import pytest

from studio.accounts.tokens import find_token
from studio.projects.models import Project, User

SETTINGS = "/projects/north/shop/settings/"


def test_a_new_member_chooses_a_password_through_a_one_time_link(signed_in_as, client):
    link = (
        signed_in_as("admin").post(f"{SETTINGS}members/", {"username": "new", "role": "viewer"}).context["invitation"]
    )
    password = dict.fromkeys(["new_password1", "new_password2"], "a long test password")

    home = client.post(client.get(link).url, password, follow=True)

    assert [card.project.name for card in home.context["cards"]] == ["Shop"]
    assert "no longer works" in client.get(link, follow=True).text


def test_adding_a_member_again_changes_no_role_but_their_own_row_does(signed_in_as, project):
    admin, viewer = signed_in_as("admin"), project.memberships.filter(user__username="viewer")

    assert "already a member" in admin.post(f"{SETTINGS}members/", {"username": "Viewer", "role": "admin"}).text
    assert viewer.get().role == "viewer"

    admin.post(f"{SETTINGS}members/{viewer.get().pk}/role/", {"role": "developer"})
    assert viewer.get().role == "developer"


def test_a_namesake_with_another_address_does_not_get_the_role(signed_in_as, project):
    sam = User.objects.create_user("sam", "sam@example.com", "a password", home_tenant=project.tenant)

    def add(email):
        return signed_in_as("admin").post(f"{SETTINGS}members/", {"username": "sam", "role": "admin", "email": email})

    assert "another e-mail address" in add("samantha@example.com").text
    assert not sam.memberships.exists()
    assert add("").status_code == 302
    assert sam.memberships.get().role == "admin"


@pytest.mark.parametrize("form", [{"name": "ci"}, {"personal": "", "personal-name": "ci"}])
def test_sending_the_form_again_makes_no_second_token(signed_in_as, project, form):
    admin = signed_in_as("admin")
    admin.post(f"{SETTINGS}tokens/", form)

    assert "already exists" in admin.post(f"{SETTINGS}tokens/", form).text
    admin.post(f"{SETTINGS}tokens/{project.tokens.get().pk}/revoke/")
    assert "Copy this token now" in admin.post(f"{SETTINGS}tokens/", form).text


def test_someone_of_another_tenant_cannot_be_added(signed_in_as, project):
    assert (
        "is taken" in signed_in_as("admin").post(f"{SETTINGS}members/", {"username": "outsider", "role": "viewer"}).text
    )
    assert not project.memberships.filter(user__username="outsider").exists()


def test_a_removed_member_loses_access_but_the_last_admin_stays(signed_in_as, project):
    for membership in project.memberships.filter(role__in=["viewer", "admin"]):
        signed_in_as("admin").post(f"{SETTINGS}members/{membership.pk}/remove/")

    assert signed_in_as("viewer").get(SETTINGS).status_code == 404
    assert project.memberships.filter(role="admin").exists()


def test_a_token_is_shown_once_and_works_until_it_is_revoked(signed_in_as):
    admin = signed_in_as("admin")
    secret = admin.post(f"{SETTINGS}tokens/", {"name": "ci"}).context["secret"]
    assert secret not in admin.get(SETTINGS).text

    admin.post(f"{SETTINGS}tokens/{find_token(secret).pk}/revoke/")

    assert find_token(secret) is None


@pytest.mark.parametrize(("who", "status"), [("viewer", 403), ("product_owner", 403), ("outsider", 404)])
def test_only_an_admin_manages_members_and_tokens(signed_in_as, project, api_for, who, status):
    api_for(project)
    actions = [
        "members/",
        f"members/{project.memberships.first().pk}/remove/",
        "tokens/",
        f"tokens/{project.tokens.get().pk}/revoke/",
    ]
    data = {"username": who, "role": "admin", "name": "mine"}

    assert {signed_in_as(who).post(SETTINGS + action, data).status_code for action in actions} == {status}


def test_only_a_tenants_admin_creates_its_projects(signed_in_as, project, other_project):
    def create(who, tenant, name):
        return signed_in_as(who).post("/projects/new/", {"tenant": tenant.pk, "name": name})

    assert create("admin", project.tenant, "Blog").status_code == 403
    create("outsider", project.tenant, "Blog")
    create("outsider", other_project.tenant, "Blog")

    assert [it.key for it in Project.objects.filter(name="Blog")] == ["south/blog"]
    assert "already a project" in create("outsider", other_project.tenant, "Blog").text
