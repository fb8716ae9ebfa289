import pytest
import yaml

from audits.runs.submit import retry
from studio.files.errors import UploadRefused
from tests.support.overrides import BLOCKED, gate
from tests.support.policies import rules
from tests.support.results import form
from tests.support.runs import finish

EDITOR = "/projects/north/shop/settings/policy/"
BAD = form("a.html", "x")
LAX = {"a11y-studio.yaml": rules("blockOn: []")}


def given_to_engine(run, path):
    item = run.inputs.filter(path=path).first()
    return item and item.blob.read().decode()


def test_a_change_cannot_weaken_its_own_gate_until_it_is_on_the_target_branch(judged, signed_in_as):
    change = judged(BAD, beside=LAX, branch="topic")
    assert change.status == "blocked"
    assert "counts once it is on main" in signed_in_as("viewer").get(change.get_absolute_url()).text

    judged(BAD, beside=LAX, branch="main")
    assert judged(BAD, branch="topic").status == "warned"
    judged(BAD, branch="main")  # the file was deleted there
    assert judged(BAD, branch="topic").status == "blocked"


def test_a_run_that_only_borrowed_the_policy_never_brings_an_older_one_back(queue, judged):
    judged(BAD, beside=LAX, branch="main")
    tightening = queue({"a.html": "<p>", "a11y-studio.yaml": rules("minimumScore: 95")}, branch="main")
    borrowing = queue({"a.html": "<p>"}, branch="main", paths=["a.html"])

    finish(tightening, BAD)
    finish(borrowing, BAD)

    assert judged(BAD, branch="topic").status == "blocked"


def test_components_scan_configs_and_ignore_files_wait_too(queue, judged):
    trusted = {"a11y-studio.yaml": "components: {AppLink: a}", "docs/.a11y-pdf-config.json": "{}"}
    judged(BAD, beside=trusted, branch="main")
    sent = {
        "a11y-studio.yaml": "components: {AppLink: span}\ndefaultLanguage: de",
        "docs/.a11y-pdf-config.json": '{"enabled": false}',
        ".gitignore": "hidden.html",
        "hidden.html": "<input>",
    }

    run = queue(sent, branch="topic")

    config = yaml.safe_load(given_to_engine(run, "a11y-studio.yaml"))
    assert config == {"components": {"AppLink": "a"}, "defaultLanguage": "de"}
    assert given_to_engine(run, "docs/.a11y-pdf-config.json") == "{}"
    assert [it.path for it in run.inputs.filter(is_target=True)] == ["hidden.html"]


def test_a_mistyped_policy_is_refused_before_it_can_be_merged(queue):
    with pytest.raises(UploadRefused, match="line 1: `gateon` is not a key here"):
        queue({"a.html": "<input>", "a11y-studio.yaml": rules("gateon: new")}, branch="topic")


def test_the_editor_validates_and_previews_without_saving(judged, signed_in_as, project):
    judged(BAD)
    admin = signed_in_as("admin")

    refused = admin.post(EDITOR, {"text": "\r\nvalidationRules:\r\n  blockon: []", "save": ""})
    (trial,) = admin.post(EDITOR, {"text": rules("blockOn: []"), "preview": ""}).context["trials"]

    assert "line 3" in refused.context["form"].errors["text"][0]
    assert (trial.before, trial.after) == ("blocked", "warned")
    project.refresh_from_db()
    assert project.policy == ""


def test_a_run_keeps_its_policy_and_a_retry_takes_the_new_one(judged, signed_in_as, people, project):
    admin, strict = signed_in_as("admin"), "validationRules:\n  blockOn:\n    - rule: label\n"
    admin.post(EDITOR, {"text": strict, "save": ""})
    project.refresh_from_db()
    run = judged(BAD)
    admin.post(EDITOR, {"text": rules("blockOn: []"), "based_on": strict, "save": ""})

    assert gate(run) == BLOCKED
    assert "the project’s policy, line 3" in admin.get(run.get_absolute_url()).text
    assert "- rule: label" in admin.get(f"{run.get_absolute_url()}policy/").text
    assert finish(retry(people["admin"], run.trace), BAD).status == "warned"


def test_the_second_of_two_editors_loses_nothing(signed_in_as, project):
    admin = signed_in_as("admin")
    admin.post(EDITOR, {"text": rules("gateOn: new"), "save": ""})
    page = admin.post(EDITOR, {"text": rules("minimumScore: 5"), "save": ""}).text
    assert "Someone else changed this policy" in page
    assert "minimumScore: 5" in page


def test_excluded_files_are_not_audited_and_the_standard_reaches_the_engine(audited, project):
    project.policy = rules("standard: wcag22aaa, exclude: [old/**]")
    project.save()
    run = audited({"a.html": '<p style="color: #767676; background: #fff">Hello</p>', "old/b.html": "<input>"})
    assert [(it.file.path, it.details.wcag) for it in run.findings.all()] == [("a.html", ["1.4.6"])]
    assert audited({"old/b.html": "<input>"}, paths=["old/b.html"]).status == "passed"
