import pytest

from audits.engine.errors import AuditError, FileError
from audits.engine.markup.dialects import choose_dialect
from audits.engine.pipeline import discovery
from audits.engine.pipeline.discovery import find_auditable
from audits.engine.pipeline.references import referenced_files
from audits.engine.workspace import ProjectFiles, Workspace


def test_a_folder_gives_its_markup_without_what_is_ignored_or_built(lay):
    names = "a.html B.HTM a.css node_modules/x/a.html dist/a.html .git/a.html old/a.html ui/x.gen.html ui/keep.gen.html"
    root = lay(
        dict.fromkeys(names.split(), "<p>")
        | {".gitignore": "\ufeffold/\r\n*.gen.html\r\n!\r\n", "ui/.gitignore": "!keep.gen.html"}
    )
    assert find_auditable(root, [root]) == ["B.HTM", "a.html", "ui/keep.gen.html"]
    assert find_auditable(root, [root / "ui"]) == ["ui/keep.gen.html"]


def test_what_is_asked_for_by_name_is_taken(lay):
    root = lay({".gitignore": "dist/", "dist/a.html": "<p>", "dist/b.html": "<p>"})
    assert find_auditable(root, [root / "dist/b.html", root / "dist"]) == ["dist/b.html", "dist/a.html"]


def test_wrong_targets_are_refused(lay, monkeypatch):
    root = lay({"site/a.html": "<p>", "site/b.html": "<p>", "c.html": "<p>"}) / "site"
    with pytest.raises(AuditError, match="does not exist"):
        find_auditable(root, [root / "gone.html"])
    with pytest.raises(AuditError, match="outside the root"):
        find_auditable(root, [root / "../c.html"])
    monkeypatch.setattr(discovery, "MAX_FILES", 1)
    with pytest.raises(AuditError, match="more than 1 files"):
        find_auditable(root, [root])


def test_supporting_files_are_those_that_the_markup_leads_to(lay):
    root = lay(
        {
            "ui/a.html": '<link rel=stylesheet href="/css/site.css?v=2"><script src="app.js"></script>',
            "ui/app.js": 'import "./lib/tabs.js";',
            "ui/lib/tabs.js": "export {};",
            "css/site.css": "p { background: url(../img/sea%20wall.png) }",
            "img/sea wall.png": b"\x89PNG",
            "secrets.json": "{}",
            ".env": "KEY=1",
        }
    )
    found = referenced_files(Workspace(root), ["ui/a.html"])
    assert found == ["css/site.css", "img/sea wall.png", "ui/app.js", "ui/lib/tabs.js"]


def test_what_git_tracks_is_never_skipped_and_what_is_skipped_is_named(lay):
    tracked = {"pages/coverage/a.html", ".storybook/b.html", "hidden.html", "old/kept.html"}
    others = ["dist/a.html", "old/dropped.html", "gone.html", "gone.log", ".cache/a.html", "__pycache__/a.html"]
    root = lay(dict.fromkeys([*tracked, *others], "<p>") | {".gitignore": "old/\nhidden.html\ngone.*\n"})
    skipped = {}

    assert set(find_auditable(root, [root], tracked, skipped)) == tracked
    assert skipped == {
        ".cache/": "a hidden folder",
        "dist/": "named like dependencies or build output",
        "gone.html": "listed in .gitignore",
        "old/dropped.html": "listed in .gitignore",
    }


TEMPLATES = {
    "Card.astro": "<Card {title} />",
    "card.haml": "%p Hello",
    "Default.ASPX": '<asp:Button runat="server" />'.encode("utf-16"),
    "show.html.erb": "<h1><%= title %></h1>",
    "theme/header.php": "<?php wp_head(); ?>\n<img src='logo.png'>",
    "form.blade.php": '<x-input name="email" />',
    "links.html.erb": "<%= link_to 'Home', root_path %>",
    "menu.php": "<?php\nfunction menu() { echo '<ul></ul>'; }",
    "intro.html-fragment": "<h1>Hello</h1>",
    "page.en.j2": "<p>{{ words }}</p>",
    "card.unheardof": "{# A card #}\n{% load x %}\n<div>Hello</div>",
    "card.ts": "render() { return html`<button></button>`; }",
    "minutes.odg": b"PK\x03\x04",
    "talk.key": b"PK\x03\x04",
}
NOT_TEMPLATES = {
    "Model.php": "<?php\n/** <p>Returns</p> array<string, object> */\nclass Model {}",
    "PageTest.php": "<?php\n$this->assertSee('<h1>Hello</h1>');",
    "database.yml.erb": "host: <%= host %>",
    "sitemap.xml.twig": "<urlset><title>a</title></urlset>",
    "Dockerfile.j2": "FROM {{ image }}",
    "mail.hbs": "Dear {{name}},",
    "README.md": '<p align="center">Hello</p>',
    "App.csproj": "<Project></Project>",
    "views.py": 'PAGE = "<p>Hello</p>"',
    "notes.ts": "// Write html`<p>` here",
    "Empty.astro": "\n",
    "server.key": "-----BEGIN PRIVATE KEY-----",
    "django.pot": 'msgid "<b>Hello</b>"',
}


def test_templates_and_documents_that_are_not_read_are_found_and_plain_source_is_not(lay):
    root = lay(TEMPLATES | NOT_TEMPLATES)
    assert find_auditable(root, [root]) == sorted(TEMPLATES)


def test_only_plain_markup_is_read_under_an_unknown_ending(lay):
    project = ProjectFiles(Workspace(lay(TEMPLATES)))
    assert choose_dialect("intro.html-fragment", project, None).name == "html"
    for path, reason in [("card.unheardof", "--dialect"), ("Card.astro", "Astro"), ("minutes.odg", "OpenDocument")]:
        with pytest.raises(FileError, match=reason):
            choose_dialect(path, project, None)
