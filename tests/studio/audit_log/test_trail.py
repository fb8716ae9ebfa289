import io

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.db import connection

from studio.accounts.members import set_member
from studio.audit_log import trail
from studio.audit_log.admin import RecordedAdmin
from studio.audit_log.chain import digest_of
from studio.audit_log.models import Entry
from studio.audit_log.signing import NotGenuine
from studio.projects.models import Role, User
from studio.timeline.events import record
from studio.timeline.models import Event, Timeline
from studio.web.admin import ReadOnlyAdmin

PAGE = "/projects/north/shop/trail/"


@pytest.fixture
def entries(project, people):
    return [trail.append(people["admin"], project, "Noted", f"Thing {n}", "Because", "pr-1") for n in range(3)]


@pytest.fixture
def operator(client, db):
    client.force_login(User.objects.create_superuser("root"))
    return client


def sql(statement, *values):
    connection.cursor().execute(statement, values)


@pytest.mark.parametrize(
    "column", ["actor", "action", "project", "trace", "what", "why", "previous", "digest", "signature"]
)
def test_a_changed_byte_in_the_trail_is_detected(entries, project, column):
    assert trail.check_trail(project.tenant) == 3
    sql(f"UPDATE record_entry SET {column} = '~' || substr({column}, 2) WHERE number = 2")
    with pytest.raises(NotGenuine, match="Entry 2"):
        trail.check_trail(project.tenant)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE record_entry SET at = '2020-01-01 00:00:00' WHERE number = 1",
        "DELETE FROM record_entry WHERE number = 2",
        "DELETE FROM record_entry WHERE number = 3",
        "UPDATE record_chain SET length = 2",
    ],
)
def test_a_moved_or_missing_entry_is_detected(entries, project, statement):
    sql(statement)
    with pytest.raises(NotGenuine):
        trail.check_trail(project.tenant)


def test_hashing_the_chain_again_does_not_hide_a_change(entries, project):
    link = entries[2].as_link()
    link.why = "Forged"
    sql("UPDATE record_entry SET why = %s, digest = %s WHERE number = 3", link.why, digest_of(link))
    sql("UPDATE record_chain SET head = %s", digest_of(link))
    with pytest.raises(NotGenuine, match="not signed"):
        trail.check_trail(project.tenant)


def test_the_studio_s_own_code_cannot_change_an_entry(entries):
    for change in (
        entries[0].save,
        entries[0].delete,
        Entry.objects.all().delete,
        lambda: Entry.objects.update(why=""),
    ):
        with pytest.raises(TypeError):
            change()


def test_erasing_a_person_leaves_no_name_and_a_whole_chain(project, people, operator):
    set_member(people["admin"], project, "grace", Role.DEVELOPER)
    grace = User.objects.get(username="grace")
    trail.append(grace, project, "Noted", "Something.")
    record(Timeline.objects.create(project=project), "Noted", "Something.", {}, grace)
    assert "grace" in operator.get(PAGE).text

    operator.post(f"/admin/projects/user/{grace.pk}/delete/", {"post": "yes"}, follow=True)

    assert trail.check_trail(project.tenant) == 3
    assert "Erased an erased person" in operator.get(PAGE).text
    dump = io.StringIO()
    call_command("dumpdata", "record", "projects", stdout=dump)
    assert "grace" not in dump.getvalue() + str([*Event.objects.values(), *LogEntry.objects.values()])


def test_what_an_operator_does_in_django_admin_is_recorded(project, people, operator):
    membership = project.memberships.get(role="viewer")
    row = {"id": membership.pk, "project": project.pk, "user": membership.user_id, "role": "admin"}
    fields = {"name": "Shop", "target_branch": "trunk", "production_environments": project.production_environments}
    fields |= {"memberships-TOTAL_FORMS": 1, "memberships-INITIAL_FORMS": 1}
    fields |= {f"memberships-0-{name}": value for name, value in row.items()}
    password = dict.fromkeys(["password1", "password2"], "a long test password")

    operator.post(f"/admin/projects/project/{project.pk}/change/", fields)
    operator.post(f"/admin/projects/user/{membership.user_id}/password/", password | {"usable_password": "true"})

    assert [(who, what) for _, who, what in operator.get(PAGE).context["rows"]] == [
        ("root", "Changed viewer: password."),
        ("root", "Gave viewer the admin role."),
        ("root", "Changed “Shop”: target branch to “trunk”; a11y required to no."),
    ]


def test_every_model_in_django_admin_is_recorded_or_read_only():
    assert [it for it in admin.site._registry.values() if not isinstance(it, RecordedAdmin | ReadOnlyAdmin)] == []


def test_members_read_only_their_project_s_entries(entries, project, signed_in_as):
    trail.append(None, project.tenant.projects.create(slug="secret", name="Secret"), "Noted", "Elsewhere")
    trail.append(None, project.tenant, "Noted", "Elsewhere")
    assert len(signed_in_as("admin").get(PAGE).context["rows"]) == 3
