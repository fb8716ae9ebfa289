from unittest.mock import patch

import pytest

from audits.models import Run
from tests.support.forges.base import Link, Reply, Submodule
from tests.support.forges.fixtures import settle
from tests.support.samples import CLEAN, COMPONENT_APP

SITE = {
    "app/templates/base.html": '{% load static %}<link rel="stylesheet" href="{% static \'site.css\' %}">'
    "{% block body %}{% endblock %}",
    "app/templates/pages/home.html": '{% extends "base.html" %}{% block body %}<p>Home</p>{% endblock %}',
    "app/static/site.css": '@import "../../dist/theme.css";',
    "dist/theme.css": 'p { background: url("paper.png") }',
    "dist/paper.png": "paper",
    "other.html": CLEAN,
    "film.mp4": "never needed",
    "report.pdf": "not changed",
}
BASE, HOME = "app/templates/base.html", "app/templates/pages/home.html"


def sent():
    """The latest run's files to audit, and those beside them."""
    inputs = Run.objects.latest("pk").inputs.order_by("path")
    return [it.path for it in inputs if it.is_target], [it.path for it in inputs if not it.is_target]


def test_a_page_comes_with_its_layout_styles_and_images_and_nothing_else_is_downloaded(forge):
    forge.commit("main", SITE)
    forge.page_size = 4
    forge.open_pull({HOME: SITE[HOME] + " "})
    forge.commit("main", {"later.html": CLEAN})
    settle()
    assert sent() == ([HOME], ["app/static/site.css", BASE, "dist/paper.png", "dist/theme.css"])
    downloaded = {forge.blobs[call.path.removesuffix("/raw").rpartition("/")[2]] for call in forge.calls_to("blobs")}
    assert downloaded.isdisjoint({b"never needed", b"not changed"})


@pytest.mark.parametrize(
    ("change", "targets"),
    [
        ({"dist/theme.css": "p { color: #ccc }"}, [HOME]),
        ({"dist/paper.png": "darker"}, [HOME]),
        ({BASE: None}, [HOME]),
        (
            {"report.pdf": "changed", "other.html": None, "other.html/index.html": CLEAN},
            ["other.html/index.html", "report.pdf"],
        ),
    ],
)
def test_what_uses_a_changed_or_deleted_file_is_audited(github, change, targets):
    github.commit("main", SITE)
    github.open_pull(change)
    settle()
    assert sent()[0] == targets


def test_every_changed_page_template_and_document_is_sent_wherever_it_lies(github):
    github.push({".gitignore": "*.html\nbuild/", "old.astro": "<p>Old</p>", "old.odt": "PK", "a.html": CLEAN})
    settle()
    assert sent()[0] == ["a.html", "old.astro", "old.odt"]
    relevant = dict.fromkeys([".hidden/a.html", "b.html", "build/a.html", "src/coverage/a.html"], CLEAN)
    relevant |= {"c.astro": "<p>Hi</p>", "d.odt": "PK 2", "e.php": "<p>Hi</p>", "f.view": "<div>Hi</div>"}
    others = {"logic.php": "<?php return 1;", "run.py": "print('<p>')", "id.pub": "ssh-rsa", "film.mp4": "a film"}
    github.open_pull(relevant | others)
    settle()
    assert sent()[0] == sorted(relevant)
    assert b"a film" not in {github.blobs[it.path.rpartition("/")[2]] for it in github.calls_to("blobs")}


def test_a_change_to_sass_reaches_the_pages_whose_stylesheet_is_built(github):
    built = '<link rel="stylesheet" href="dist/site.css">'
    github.commit("main", {"a.html": built, "b.html": CLEAN, "scss/site.scss": "p { color: #000 }"})
    github.open_pull({"scss/site.scss": "p { color: #ccc }"})
    settle()
    assert sent()[0] == ["a.html"]


def test_settings_in_a_yml_file_count_from_the_target_branch_only(github):
    github.push({"a.html": "<input id=x>", "a11y-studio.yml": "validationRules: {gateOn: new}"})
    settle()
    old_finding = github.open_pull({"a.html": "<p>New</p><input id=x>"}, "old")
    weakening = github.open_pull(
        {"b.html": "<input id=y>", "a11y-studio.yml": "validationRules: {blockOn: []}"}, "weak"
    )
    both = github.open_pull({"a11y-studio.yaml": "stylesheets: []"}, "both")
    settle()
    assert [github.state_of(it) for it in (old_finding, weakening, both)] == ["success", "failure", "error"]


def test_razor_s_project_and_editor_templates_come_along(github):
    beside = {"Shop.csproj": "<Project />", "Views/Shared/EditorTemplates/String.cshtml": "<label>Name <input></label>"}
    github.commit("main", beside)
    github.open_pull({"Views/Home/Index.cshtml": "@Html.EditorFor(m => m.Name)"})
    settle()
    assert sent() == (["Views/Home/Index.cshtml"], list(beside))


def test_a_rename_keeps_its_old_findings_and_a_copy_does_not(github):
    github.push({"a.html": "<input id=x>", "a11y-studio.yaml": "validationRules: {gateOn: new}"})
    settle()
    rename = github.open_pull({"a.html": None, "b.html": "<input id=x>"}, "rename")
    copy = github.open_pull({"b.html": "<input id=x>"}, "copy")
    settle()
    assert (github.state_of(rename), github.state_of(copy)) == ("success", "failure")


def test_the_target_branch_s_stylesheets_come_even_if_the_change_drops_them(github):
    github.push(
        {"a.vue": "<template><p>Hi</p></template>", "all.css": "p {}", "a11y-studio.yaml": "stylesheets: all.css"}
    )
    settle()
    github.open_pull({"a11y-studio.yaml": None})
    settle()
    assert sent() == (["a.vue"], ["a11y-studio.yaml", "all.css"])


def test_a_tree_that_github_cuts_short_is_walked_folder_by_folder(github):
    github.commit("main", SITE)
    github.tree_limit = 3
    pull = github.open_pull({"z/y/x/last.html": "<input id=x>"})
    settle()
    assert (sent()[0], github.state_of(pull)) == (["z/y/x/last.html"], "failure")


def test_many_files_come_in_one_archive_which_cannot_hide_any(forge):
    pages = {f"p{number}.html": f"<p>{number}</p>" for number in range(5)}
    pull = forge.open_pull(pages | {"bad.html": "<input id=x>", ".gitattributes": "bad.html export-ignore"})
    with patch("audits.integrations.fetching.contents.ARCHIVE_FROM", 5):
        settle()
    assert (len(sent()[0]), len(forge.calls_to("blobs")), forge.state_of(pull)) == (6, 1, forge.failing)


@pytest.mark.parametrize("reply", [Reply(403), Reply(200, b"\x1f\x8b\x08 not an archive")])
def test_without_the_archive_the_files_come_one_by_one(github, reply):
    github.go_wrong("tarball", reply)
    pull = github.open_pull({"a.html": "<input id=x>"})
    with patch("audits.integrations.fetching.contents.ARCHIVE_FROM", 1):
        settle()
    assert (len(github.calls_to("tarball")), github.state_of(pull)) == (1, "failure")


def test_links_are_followed_within_the_repository(gitlab):
    page = '<link rel="stylesheet" href="css/site.css">'
    links = {"www/css": Link("../shared"), "www/b.html": Link("../shared/b.txt")}
    gitlab.commit("main", links | {"www/a.html": page, "shared/site.css": "p {}", "shared/b.txt": CLEAN})
    pull = gitlab.open_pull({"shared/site.css": "a {}", "shared/b.txt": "<input id=x>"})
    settle()
    assert (sent()[0], "www/css/site.css" in sent()[1]) == (["www/a.html", "www/b.html"], True)
    assert gitlab.state_of(pull) == gitlab.failing


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.pdf": "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n"}, "kept in Git LFS"),
        ({"a.html": Link("../../outside.html")}, "leads to no file"),
        ({"a.html": Link("b.html"), "b.html": Link("a.html")}, "leads to no file"),
        ({"a\\b.html": CLEAN}, "holds a backslash"),
        ({"a.pdf": "x" * 2000}, "larger than the limit"),
        ({"a.astro": "<p>x</p>" * 200}, "larger than the limit"),
        ({"a.jsx": "<p>x</p>" * 200}, "larger than the limit"),
        ({"a.php": Link("gone.php")}, "leads to no file"),
        ({"build/a\\b.odt": "PK"}, "holds a backslash"),
    ],
)
def test_a_file_that_cannot_be_fetched_never_passes(github, files, cause):
    pull = github.open_pull(files | {"fine.html": CLEAN})
    with patch("audits.integrations.fetching.contents.MAX_HELD_BYTES", 1000):
        settle()
    assert (github.state_of(pull), cause in github.comments_on(pull)[0]) == ("error", True)


def test_an_excluded_document_is_not_downloaded(github, project):
    project.policy = "validationRules: {exclude: [archive/**]}"
    project.save()
    pull = github.open_pull({"archive/old.pdf": "large"})
    settle()
    assert (github.state_of(pull), github.calls_to("blobs")) == ("success", [])


@pytest.mark.parametrize("beside", [{}, {"new.html": CLEAN}])
def test_a_changed_submodule_is_warned_of(gitlab, project, api_for, beside):
    pull = gitlab.open_pull({"vendor/ui": Submodule("1" * 40)} | beside)
    settle()
    words = "1 changed submodule could not be audited (vendor/ui)."
    assert gitlab.status_of(pull.head)["description"] == f"Warned. {words}"
    (comment,) = gitlab.comments_on(pull)
    assert ("Accessibility: warned" in comment, "1 changed submodule" in comment) == (True, True)
    listed = api_for(project).get("/api/v1/traces").json()
    assert [(it["status"], it["reason"]) for it in listed] == [("warned", words)] * len(beside)


def test_a_repository_past_the_limits_is_an_error(github):
    pull = github.open_pull({f"{number}.txt": "" for number in range(4)})
    with patch("audits.integrations.fetching.trees.MAX_TREE_ENTRIES", 3):
        settle()
    assert (github.state_of(pull), "more than" in github.comments_on(pull)[0]) == (github.erring, True)


def test_a_component_brings_its_users_and_all_that_resolves_them(forge):
    forge.commit("main", COMPONENT_APP | {"src/Other.jsx": "export default () => <p>Fares</p>;"})
    forge.open_pull({"src/ui/Button.jsx": COMPONENT_APP["src/ui/Button.jsx"] + "\n"})
    settle()
    targets, beside = sent()
    assert targets == ["src/Row.jsx", "src/ui/Button.jsx", "src/ui/Tool.jsx"]
    assert {"jsconfig.json", "src/ui/index.js", "src/ui/Logo.jsx"} <= set(beside)
