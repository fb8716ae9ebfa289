import pytest
import yaml

from studio.projects.models import Project
from tests.support.results import form

SETTINGS = "/projects/north/shop/settings/"
WRITTEN = """# Agreed in May
validationRules:
  blockOn: [{rule: label}]
  minimumScore: off
  fixes: {color-contrast: off}
  exclude: ["legacy/**"]  # goes next year
"""


def policy():
    return Project.objects.get(tenant__slug="north", slug="shop").policy


def choose(client, **choices):
    return client.post(f"{SETTINGS}policy/", {"choose": "", "based_on": policy()} | choices)


def test_forgiving_old_findings_lets_them_through_and_no_new_one(project, judged, signed_in_as):
    judged(form("a.html", "x"), branch="main")
    assert judged(form("a.html", "x"), branch="topic").status == "blocked"

    choose(signed_in_as("admin"), gateOn="new")
    project.refresh_from_db()

    assert judged(form("a.html", "x"), branch="topic").status == "passed"
    assert judged(form("a.html", "x", "y"), branch="topic").status == "blocked"


def test_a_choice_keeps_the_other_keys_and_the_comments_and_default_takes_it_out(signed_in_as):
    admin = signed_in_as("admin")
    Project.objects.update(policy=WRITTEN)
    before = yaml.safe_load(WRITTEN)["validationRules"]

    choose(admin, standard="ada", blockOn="own", gateOn="", minimumScore="0")
    assert yaml.safe_load(policy())["validationRules"] == before | {"standard": "ada"}
    assert "# Agreed in May" in policy()
    assert "# goes next year" in policy()

    choose(admin, standard="")
    assert yaml.safe_load(policy())["validationRules"] == before


@pytest.mark.parametrize("blocking", ["critical", "moderate", "level", "nothing"])
@pytest.mark.parametrize("start", ["", "# Nothing yet", "validationRules:\n"])
def test_the_form_shows_what_was_chosen_until_it_is_taken_out(signed_in_as, blocking, start):
    admin = signed_in_as("admin")
    Project.objects.update(policy=start)
    for chosen in (blocking, ""):
        assert choose(admin, blockOn=chosen).status_code == 302
        assert admin.get(f"{SETTINGS}policy/").context["choices"].initial["blockOn"] == chosen


def test_a_bad_score_a_stale_page_and_a_developer_change_nothing(signed_in_as):
    assert "less than or equal to 100" in choose(signed_in_as("admin"), minimumScore="101").text
    assert "changed this policy meanwhile" in choose(signed_in_as("admin"), gateOn="new", based_on="# old").text
    assert choose(signed_in_as("developer"), gateOn="new").status_code == 403
    assert policy() == ""
