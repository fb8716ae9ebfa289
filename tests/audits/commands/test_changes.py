"""Auditing what a change reaches, and the formats for code hosts."""

import argparse
import json
import subprocess
from pathlib import Path

import pytest
import yaml

from audits.commands.audit import add_arguments
from audits.commands.changes import files_reached
from studio.cli import main
from tests.support.samples import COMPONENT_APP, write_folder

FILES = {
    "web/templates/base.html": "<main>{% block content %}{% endblock %}</main>",
    "web/templates/child.html": '{% extends "base.html" %}{% block content %}<p>Fares</p>{% endblock %}',
    "web/styled.html": '<link rel="stylesheet" href="site.css"><p>Fares</p>',
    "web/site.css": '@import "colours.css";',
    "web/colours.css": "p { color: #111 }",
    "web/links.html": '<a href="styled.html">Fares</a>',
    "web/old [1].html": "<p>Words</p>\n<input>",
    "README.md": "Ferries",
}


def git(*words):
    subprocess.run(["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *words], check=True)


@pytest.fixture
def audit(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    for path, text in FILES.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text)
    git("init", "-q", "-b", "main")
    git("add", ".")
    git("commit", "-q", "-m", "Start")

    def audit(*words, output="json"):
        status = main([*words, "--no-cache", "--format", output])
        printed = capfd.readouterr()
        return status, json.loads(printed.out) if printed.out else printed.err

    return audit


def test_a_change_reaches_the_files_that_use_it_and_not_those_that_link_to_them(audit):
    Path("web/templates/base.html").write_text("<div>{% block content %}{% endblock %}</div>")
    git("rm", "-q", "web/colours.css")
    Path("web/new.html").write_text("<p>New</p>")

    status, report = audit("audit", "--changed-since", "main", "--root", "web", "web")

    paths = [it["path"] for it in report["files"]]
    assert (status, paths) == (0, ["new.html", "styled.html", "templates/base.html", "templates/child.html"])


def reached(*words):
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    return files_reached(parser.parse_args(words), Path(".git")).paths


@pytest.mark.parametrize(
    ("page", "text", "used"),
    [
        ("app/templates/home.html", '{% extends "frame.html" %}', "app/templates/frame.html"),
        ("templates/home.html", "<link rel=stylesheet href=\"{% static 'a.css' %}\"><p>Hi</p>", "theme/static/a.css"),
        ("Views/Home/Index.cshtml", '@{ Layout = "_Frame"; }<p>Hi</p>', "Views/Shared/_Frame.cshtml"),
    ],
)
def test_renaming_what_is_found_by_name_reaches_its_users(audit, page, text, used):
    write_folder(Path(), {page: text, used: "/* Words */"})
    git("add", ".")
    git("commit", "-q", "-m", "More")
    git("mv", used, "renamed.txt")

    assert reached("--changed-since", "main") == [page]


def test_a_change_is_followed_into_folders_and_through_links(audit):
    write_folder(Path(), {"www/a.html": '<link rel="stylesheet" href="css/colours.css">'})
    Path("www/css").symlink_to("../web")
    Path("www/b.html").symlink_to("../README.md")

    assert reached("--changed", "web/colours.css", "README.md") == ["web/styled.html", "www/a.html", "www/b.html"]
    assert reached("--changed", "web/templates") == ["web/templates/base.html", "web/templates/child.html"]
    assert reached("--changed", "www/css") == ["www/a.html"]


def test_a_change_with_no_relevant_file_passes_and_an_unknown_ref_does_not(audit):
    Path("README.md").write_text("Boats")

    status, report = audit("audit", "--changed-since", "main")
    assert (status, report["status"], report["files"]) == (0, "passed", [])
    status, message = audit("audit", "--changed-since", "origin/main")
    assert (status, "no commit that 'origin/main' and HEAD share" in message) == (2, True)


def test_the_pre_commit_hook_takes_any_staged_file(audit):
    [hook] = yaml.safe_load((Path(__file__).parents[3] / ".pre-commit-hooks.yaml").read_text())
    words = hook["entry"].split()[1:]

    assert (audit(*words, "README.md")[0], audit(*words, "README.md", "web/old [1].html")[0]) == (0, 1)


def test_code_hosts_get_paths_from_the_top_stable_fingerprints_and_unread_files(audit):
    Path("web/empty.html").touch()
    words = ["audit", "web/old [1].html", "web/empty.html", "--root", "web"]

    _, sarif = audit(*words, output="sarif")
    Path("web/old [1].html").write_text("\n\n" + FILES["web/old [1].html"])
    _, gitlab = audit(*words, output="gitlab")

    [run] = sarif["runs"]
    [result], [invocation] = run["results"], run["invocations"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "web/old%20%5B1%5D.html"},
        "region": {"startLine": 2, "startColumn": 1},
    }
    assert (result["level"], [it["id"] for it in run["tool"]["driver"]["rules"]]) == ("error", ["label"])
    assert not invocation["executionSuccessful"]
    assert [(it["check_name"], it["severity"], it["location"]) for it in gitlab] == [
        ("label", "blocker", {"path": "web/old [1].html", "lines": {"begin": 4}}),
        ("not-audited", "critical", {"path": "web/empty.html", "lines": {"begin": 1}}),
    ]
    assert result["partialFingerprints"] == {"a11yStudio/v1": gitlab[0]["fingerprint"]}


def test_editing_a_component_audits_its_users_and_blames_the_call(audit):
    write_folder(Path("app"), COMPONENT_APP | {"src/Other.jsx": "export default () => <p>Fares</p>;"})
    git("add", ".")
    git("commit", "-q", "-m", "An app")
    Path("app/src/ui/Button.jsx").write_text("export default ({ children }) => <button>{children}</button>;")

    status, report = audit("audit", "--changed-since", "main", "--quick")

    faults = {it["path"]: [finding["line"] for finding in it["violations"]] for it in report["files"]}
    assert (status, faults) == (1, {"app/src/Row.jsx": [], "app/src/ui/Button.jsx": [], "app/src/ui/Tool.jsx": [2]})
    assert report["coverage"]["opaqueComponents"] == {"Chart": 2}


@pytest.mark.parametrize(("colour", "status"), [("#909090", 0), ("#eee", 1)])
@pytest.mark.parametrize("change", [["--changed-since", "HEAD"], ["--changed", "shop/site.css"]])
def test_a_stylesheet_that_makes_an_includes_faint_text_unreadable_blocks(audit, change, colour, status):
    sheet = "body {{ color: #111; background: #fff }} .note {{ color: {} }}"
    page = '<html lang="en"><title>Shop</title><link rel="stylesheet" href="site.css">'
    page += '<main><h1>Shop</h1>{% include "note.html" %}</main></html>'
    files = {"page.html": page, "note.html": '<p class="note">No boats today</p>', "site.css": sheet.format("#888")}
    write_folder(Path("shop"), files)
    git("add", ".")
    git("commit", "-q", "-m", "Add the shop")
    Path("shop/site.css").write_text(sheet.format(colour))

    assert audit("audit", *change)[0] == status
