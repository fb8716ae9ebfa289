"""An audit with the cache gives what one without it would, and examines only what a change can reach."""

import pytest

from audits.engine.options import AuditOptions
from audits.engine.pipeline import cache
from audits.engine.pipeline.examiner import Examiner

FILES = {
    "styled.html": '<link rel="stylesheet" href="site.css"><p>Words</p>',
    "later.html": '<link rel="stylesheet" href="later.css"><p>Words</p>',
    "plain.html": "<input>",
    "templates/form.html": '<label for="port">Port</label>{% include "field.html" %}',
    "templates/field.html": '<input id="port" value="{{ port }}">',
}
PALE = "p { color: #ccc; background: #fff }"


@pytest.fixture
def again(auditor, lay, tmp_path_factory, monkeypatch):
    """Audits FILES once. Then, for each change, returns the files that were examined again."""
    options = AuditOptions(cache_folder=str(tmp_path_factory.mktemp("cache")))
    examine, examined = Examiner.examine, []

    def noting(self, *arguments):
        examined.append(self.examination.path)
        return examine(self, *arguments)

    def again(changes, paths=tuple(FILES)):
        root = lay(changes)
        expected = auditor.audit(root, paths, AuditOptions())
        with monkeypatch.context() as patch:
            patch.setattr(Examiner, "examine", noting)
            examined.clear()
            assert auditor.audit(root, paths, options) == expected
        return set(examined)

    again.folder = options.cache_folder
    assert again(FILES | {"site.css": "p { color: #000 }"}) == set(FILES) - {"templates/field.html"}
    return again


def test_a_change_reaches_only_what_depends_on_it(again):
    assert again({}) == set()
    assert again({"plain.html": "<p>Mended</p>"}) == {"plain.html"}
    assert again({"site.css": PALE}) == {"styled.html"}
    assert again({"later.css": PALE}) == {"later.html"}
    assert again({"templates/field.html": '<input id="pier" value="{{ port }}">'}) == {"templates/form.html"}


def test_an_include_is_judged_alone_only_while_its_page_is_left_out(again):
    assert again({}, ["templates/field.html"]) == {"templates/field.html"}
    assert again({}) == set()


def test_settings_and_rules_reach_everything(again, monkeypatch):
    assert len(again({"a11y-studio.yaml": "components: {AppButton: button}"})) == 4
    monkeypatch.setattr(cache, "engine_version", lambda: "another")
    assert len(again({})) == 4


def test_a_quick_audit_leaves_the_full_audits_results(again, auditor, lay):
    auditor.audit(lay({}), list(FILES), AuditOptions(cache_folder=again.folder, quick=True))
    assert again({}) == set()


def test_a_damaged_cache_is_passed_over(again):
    for file in cache.Path(again.folder).iterdir():
        file.write_bytes(b"\xc1 not a cache")
    assert len(again({})) == 4
