import random

from audits.engine.pipeline import usage_index
from audits.engine.pipeline.references import listing_the_deleted
from audits.engine.pipeline.usage_index import UsageIndex
from audits.engine.workspace import Workspace

SITE = {
    "templates/base.html": '<link rel="stylesheet" href="/static/site.css">{% block main %}{% endblock %}',
    "templates/home.html": '{% extends "base.html" %}{% block main %}{% include "card.html" %}{% endblock %}',
    "templates/about.html": '{% extends "base.html" %}',
    "templates/card.html": "<p>{{ title }}</p>",
    "static/site.css": '@import "ink.css";',
    "static/ink.css": "p { color: #111 }",
}
PAGES = ["templates/about.html", "templates/home.html"]


def write(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)


def test_users_are_found_at_any_depth(tmp_path):
    write(tmp_path, SITE)
    index = UsageIndex(Workspace(tmp_path))
    assert index.users_of(["static/ink.css"], PAGES) == PAGES
    assert index.users_of(["templates/card.html"], PAGES) == ["templates/home.html"]
    assert index.users_of(["README.md"], PAGES) == []


def test_a_kept_index_reads_only_the_files_that_an_edit_reaches(tmp_path, tmp_path_factory, monkeypatch):
    write(tmp_path, SITE)
    folder = str(tmp_path_factory.mktemp("cache"))
    UsageIndex(Workspace(tmp_path), folder).users_of(["README.md"], PAGES)
    read, note = [], usage_index.note_references
    monkeypatch.setattr(
        usage_index, "note_references", lambda paths, *rest, **named: read.extend(paths) or note(paths, *rest, **named)
    )
    write(tmp_path, {"templates/card.html": '{% include "icon.html" %}', "templates/icon.html": "<svg></svg>"})
    assert UsageIndex(Workspace(tmp_path), folder).users_of(["templates/icon.html"], PAGES) == ["templates/home.html"]
    assert read == ["templates/home.html"]


def test_a_kept_index_answers_as_a_new_one_after_any_edits(tmp_path, tmp_path_factory):
    draw, folder = random.Random(20), str(tmp_path_factory.mktemp("cache"))
    names = [f"{place}templates/t{number}.html" for place in ("", "shop/") for number in range(4)]
    running = UsageIndex(Workspace(tmp_path))
    for _ in range(60):
        path = draw.choice(names)
        if (tmp_path / path).exists() and draw.random() < 0.3:
            (tmp_path / path).unlink()
        else:
            write(tmp_path, {path: f'<p>{{{{ a }}}}</p>{{% include "t{draw.randrange(5)}.html" %}}'})
        workspace = listing_the_deleted(Workspace(tmp_path), {path})
        pages = [it for it in filter(workspace.exists, names) if draw.random() < 0.8]
        expected = UsageIndex(workspace).reached_by({path}, pages)
        running.refresh(workspace)
        assert UsageIndex(workspace, folder).reached_by({path}, pages) == running.reached_by({path}, pages) == expected
