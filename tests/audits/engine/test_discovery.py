import pytest

from audits.engine import discovery
from audits.engine.discovery import find_auditable
from audits.engine.errors import AuditError
from audits.engine.references import referenced_files
from audits.engine.workspace import Workspace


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
