from xml.etree import ElementTree

from audits.gate.overrides.deciding import revoke
from tests.support.overrides import ask
from tests.support.results import form

BADGES = "/projects/north/shop/settings/badges/"


def words(client, badge):
    texts = ElementTree.fromstring(client.get(badge.get_absolute_url()).content).findall(".//{*}text")
    return " ".join(it.text for it in texts).split()


def test_a_badge_shows_anyone_the_status_and_score_and_nothing_else(judged, signed_in_as, client, project, people):
    run = judged(form("a.html", "x"))
    signed_in_as("developer").post(f"{run.trace.get_absolute_url()}badge/")
    badge = project.badges.get()

    assert words(client, badge) == ["accessibility", "blocked", "90"]
    ask(people["admin"], run)
    assert words(client, badge) == ["accessibility", "override", "100"]
    assert len(badge.key) >= 32

    signed_in_as("developer").post(f"{BADGES}{badge.pk}/remove/")
    assert client.get(badge.get_absolute_url()).status_code == 404


def test_a_branch_badge_speaks_for_the_whole_branch(judged, signed_in_as, client, project):
    signed_in_as("developer").post(BADGES, {"branch": "main"})
    assert words(client, project.badges.get()) == ["accessibility", "pending"]

    judged(form("a.html", "x", "y"), form("b.html", "z"), branch="main")
    judged(form("b.html"), branch="main", paths=["b.html"])

    assert words(client, project.badges.get())[1:] == ["blocked", "90"]
    judged(form("a.html"), branch="main", paths=["a.html"])
    assert words(client, project.badges.get())[1:] == ["passed", "100"]


def test_a_branch_badge_blocks_again_when_an_override_in_an_untouched_file_ends(judged, client, project, people):
    override = ask(people["admin"], judged(form("a.html", "x"), branch="topic"))
    judged(form("a.html", "x"), form("b.html"), branch="main")
    judged(form("b.html"), branch="main", paths=["b.html"])
    badge = project.badges.create(branch="main")
    assert words(client, badge)[1] == "passed"

    revoke(people["admin"], override, "May has come")

    assert words(client, badge)[1] == "blocked"
