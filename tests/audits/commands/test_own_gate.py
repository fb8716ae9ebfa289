"""With --changed-since, a change cannot weaken its own gate, and adopting the gate is one pull request."""

import json
from pathlib import Path

import pytest

from studio.cli import main
from tests.audits.commands.test_changes import git
from tests.support.samples import CLEAN, NO_ALT, write_folder

GATE_ON_NEW = "validationRules:\n  gateOn: new\n"
BLOCKS_NOTHING = "validationRules:\n  blockOn: []\n"


@pytest.fixture
def audit(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    git("init", "-q", "-b", "main")

    def audit(*words):
        status = main(["audit", *words, "--quick", "--no-cache", "--format", "json"])
        printed = capfd.readouterr()
        return status, json.loads(printed.out) if printed.out else printed.err

    return audit


def commit(files, branch=None):
    if branch:
        git("checkout", "-q", "-b", branch)
    write_folder(Path(), files)
    git("add", "-A")
    git("commit", "-q", "-m", "Work")


@pytest.mark.parametrize(
    ("on_main", "change", "words"),
    [
        ({}, {"a11y-studio.yml": BLOCKS_NOTHING}, []),
        ({"a11y-studio.yaml": ""}, {"a11y-studio.yaml": "validationRules:\n  exclude: [b.html]\n"}, []),
        ({"ci/rules.yaml": GATE_ON_NEW}, {"ci/rules.yaml": BLOCKS_NOTHING}, ["--policy", "ci/rules.yaml"]),
    ],
)
def test_settings_count_as_the_merge_base_has_them(audit, on_main, change, words):
    commit({"a.html": CLEAN} | on_main)
    commit({"b.html": NO_ALT} | change, "change")

    status, report = audit("--changed-since", "main", *words)

    assert (status, [it["path"] for it in report["files"]]) == (1, ["b.html"])
    assert report["notices"][0].startswith(f"This change edits {min(change)}.")


def test_deleting_the_policy_or_editing_what_it_links_to_changes_nothing_yet(audit):
    Path("a11y-studio.yaml").symlink_to("shared.yaml")
    commit({"a.html": CLEAN, "shared.yaml": "validationRules:\n  severity: {image-alt: low}\n"})
    commit({"b.html": NO_ALT, "shared.yaml": ""}, "change")
    assert audit("--changed-since", "main")[0] == 0

    git("rm", "-q", "a11y-studio.yaml")
    assert audit("--changed-since", "main")[0] == 0


def test_a_mistake_in_the_settings_stops_the_change_that_makes_it_and_not_the_one_that_repairs_it(audit):
    commit({"a.html": CLEAN, "a11y-studio.yaml": "validationRules:\n  gateOn: newest\n"})
    commit({"a11y-studio.yaml": GATE_ON_NEW}, "change")
    assert audit("--changed-since", "main")[0] == 0

    Path("a11y-studio.yaml").write_text("components: 3\n")
    assert audit("--changed-since", "main")[0] == 2
    write_folder(Path(), {"a11y-studio.yaml": "", "a11y-studio.yml": ""})
    assert "two settings files" in audit(".")[1]


def test_the_first_pull_request_adopts_the_gate_and_cannot_forgive_its_own_faults(audit):
    commit({"old.html": NO_ALT, "other.html": NO_ALT, "Old.astro": "<p>Old</p>"})
    words = ["--changed-since", "main", "--baseline", "baseline.json"]
    commit({"a11y-studio.yaml": GATE_ON_NEW, "baseline.json": json.dumps(audit(".")[1])}, "adopt")
    assert audit(*words)[1]["status"] == "passed"

    commit({"old.html": CLEAN + NO_ALT})
    assert audit(*words)[1]["remediationDelta"]["persistent"] == 1
    assert audit(*words)[0] == 0

    commit({"new.html": NO_ALT.replace("shop", "till")})
    commit({"baseline.json": json.dumps(audit(".")[1])})
    assert audit(*words)[0] == 1


def test_a_change_cannot_add_its_faults_to_the_baseline(audit):
    commit({"a.html": CLEAN, "Old.astro": "<p>Old</p>", "a11y-studio.yaml": GATE_ON_NEW})
    commit({"baseline.json": json.dumps(audit(".")[1])})
    assert audit(".", "--baseline", "baseline.json")[1]["status"] == "warned"
    commit({"b.html": NO_ALT}, "change")
    commit({"baseline.json": json.dumps(audit(".")[1])})

    status, report = audit("--changed-since", "main", "--baseline", "baseline.json")

    assert (status, "edits baseline.json" in report["notices"][0]) == (1, True)


def test_a_tracked_file_is_audited_whatever_its_folder_or_gitignore_says(audit):
    commit({"a.html": CLEAN})
    commit({"pages/coverage/b.html": CLEAN, "a.html": NO_ALT, ".gitignore": "a.html\n", "c.astro": "<p>"}, "change")
    write_folder(Path(), {"out/d.html": NO_ALT})

    _, report = audit("--changed-since", "main")

    statuses = {it["path"]: it["status"] for it in report["files"]}
    assert statuses == {"a.html": "audited", "c.astro": "failed", "pages/coverage/b.html": "audited"}
    assert list(report["skipped"]) == ["out/"]


def test_the_source_of_a_built_stylesheet_reaches_the_pages_that_use_it_and_no_others(audit):
    link = '<link rel="stylesheet" href="{}"><p>Fares</p>'.format
    pages = {"built.html": link("dist/site.css"), "plain.html": link("plain.css"), "plain.css": "p { color: #111 }"}
    commit(pages | {".gitignore": "dist\n", "src/_colours.scss": "$text: #111;"})
    commit({"plain.css": "p { color: #222 }"}, "change")
    assert [it["path"] for it in audit("--changed-since", "main")[1]["files"]] == ["plain.html"]

    commit({"src/_colours.scss": "$text: #eee;", "dist/site.css": "p { color: #eee; background: #fff }"})
    status, report = audit("--changed-since", "HEAD~1")

    assert (status, [it["path"] for it in report["files"]]) == (1, ["built.html"])


SHARED = {
    "templates/base.html": "<button>{% block action %}{% endblock %}</button>{% block body %}{% endblock %}" + NO_ALT,
    "templates/page.html": '{% extends "base.html" %}{% block action %}Save{% endblock %}'
    '{% block body %}<label for="q">Search</label>{% include "field.html" %}{% endblock %}',
    "templates/field.html": '<input id="q">',
}


@pytest.mark.parametrize("words", [["--changed-since", "main"], ["--changed", "templates/page.html"]])
def test_a_page_answers_for_what_it_breaks_in_its_layout_and_include_and_not_for_their_old_faults(audit, words):
    commit(SHARED)
    page = Path("templates/page.html")
    page.write_text(page.read_text().replace("Save", "Send"))
    assert audit(*words)[1]["status"] == "passed"
    assert audit(str(page))[1]["reasons"] == ["1 critical finding in layouts or includes that were not audited"]

    page.write_text(page.read_text().replace("Send", "").replace('<label for="q">Search</label>', ""))
    status, report = audit(*words)

    found = {(it["ruleId"], it["location"]) for it in report["files"][0]["violations"]}
    assert found == {("button-name", "templates/base.html, line 1"), ("label", "templates/field.html, line 1")}
    assert status == 1
    commit({})
    assert audit("--changed", str(page))[1]["status"] == "warned"


def test_old_debt_follows_a_rename_with_an_edit_and_regresses_once_it_was_fixed(audit):
    page = CLEAN * 9 + NO_ALT
    commit({"a.html": page, "a11y-studio.yaml": GATE_ON_NEW})
    commit({"baseline.json": json.dumps(audit(".")[1])})
    words = ["--changed-since", "HEAD~1", "--baseline", "baseline.json"]
    commit({"a.html": page.replace("<img", '<img alt="Our shop front"')})
    commit({"a.html": page})
    assert audit(*words)[1]["reasons"] == ["1 critical finding that came back"]

    git("mv", "a.html", "b.html")
    commit({"b.html": f"<p>New</p>{page}"})
    assert audit(*words)[0] == 0
    assert "no --baseline" in audit(*words[:2])[1]["notices"][0]


def test_a_comment_that_the_change_adds_and_a_layout_that_it_deletes_are_warned_of(audit):
    commit({"a.html": CLEAN} | SHARED)
    commit({"a.html": '<!-- a11y-ignore image-alt: A spacer -->\n<img src="a.png">'})
    assert audit("--changed-since", "HEAD~1")[1]["reasons"] == ["this change suppresses 1 finding"]

    git("rm", "-q", "templates/base.html")
    assert audit("--changed-since", "HEAD")[1]["reasons"] == ["the layout of 1 file could not be read"]
