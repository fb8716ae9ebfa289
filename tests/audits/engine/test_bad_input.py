"""A bad file fails alone, by name and cause."""

import os

import pytest

from audits.engine.limits import MAX_ELEMENT_DEPTH, MAX_MARKUP_BYTES
from audits.engine.options import AuditOptions
from tests.support.markup import page


def test_bad_files_fail_and_the_others_finish(audit):
    results = audit(
        {
            "empty.html": " \n",
            "picture.html": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
            "huge.html": b"a" * (MAX_MARKUP_BYTES + 1),
            "deep.html": "<div>" * (MAX_ELEMENT_DEPTH + 1),
            "notes.txt": "<p>Words</p>",
            "good.html": "<p>Words</p>",
        }
    )
    assert {path: result.error for path, result in results.items()} == {
        "empty.html": "The file is empty.",
        "picture.html": "The file is binary, not text.",
        "huge.html": "The file is larger than the limit of 5 MiB.",
        "deep.html": "Elements are nested deeper than the limit of 400.",
        "notes.txt": "Files of this kind are not audited. If it is markup, name its dialect with --dialect.",
        "good.html": None,
    }
    assert [result.status for result in results.values()] == ["failed"] * 5 + ["audited"]


def test_links_and_pipes_are_not_followed(auditor, tmp_path):
    root = tmp_path / "root"
    root.mkdir()
    (tmp_path / "outside.html").write_text("<p>Private</p>")
    (root / "out.html").symlink_to(tmp_path / "outside.html")
    (root / "dangling.html").symlink_to(root / "gone.html")
    os.mkfifo(root / "pipe.html")

    files = auditor.audit(root, ["out.html", "dangling.html", "pipe.html"], AuditOptions()).files
    assert [file.error for file in files] == [
        "The path leads outside the root folder.",
        "The file does not exist.",
        "It is not a regular file.",
    ]


@pytest.mark.parametrize("script", ["for (;;);", "onload = () => setTimeout(() => { for (;;); })"])
def test_a_page_that_hangs_fails_alone(audit, script):
    files = {"hangs.html": page(f"<script>{script}</script>"), "next.html": "<input>"}
    results = audit(files, file_deadline=6)
    assert results["hangs.html"].status == "failed"
    assert "hang" in results["hangs.html"].error
    assert [it.rule_id for it in results["next.html"].violations] == ["label"]


@pytest.mark.parametrize("opening", ['<a href="x>', "<!-- note", "<textarea aria-label=Note>"])
def test_what_swallows_the_rest_of_the_file_makes_it_partial(audit, opening):
    result = audit({"a.html": f"<p>Words</p>\n{opening}\n<input>"})["a.html"]
    assert (result.status, result.error) == ("partial", "Line 2: This is never closed, so the rest was not read.")


def test_a_page_that_is_blank_without_its_script_is_not_passed(audit):
    shell = '<!doctype html><html lang="en"><title>App</title><div id="root"></div><script src="main.js"></script>'
    result = audit({"a.html": shell})["a.html"]
    assert (result.status, result.violations) == ("partial", [])
    assert "main.js" in result.error


def test_a_field_named_like_a_member_of_its_form_hides_nothing(audit):
    form = '<form><label for="{0}">Kind</label><input id="{0}" name="{0}"><img src="tree.png"></form>'.format
    files = {f"{name}.html": form(name) for name in ("nodeType", "childNodes", "parentNode", "matches")}
    asks_for_it = page(form("nodeType") + "<script>document.forms[0].nodeType.value = 'leaf'</script>")

    results = audit(files | {"asks.html": asks_for_it})

    assert [[it.rule_id for it in results[path].violations] for path in files] == [["image-alt"]] * 4
    assert "named “nodeType”" in results["asks.html"].error
