import codecs
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.engine.edits.model import Edit
from audits.engine.edits.patching import PatchError, moved, patched
from audits.engine.fixes.diffs import git_patch

ENCODINGS = [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "cp1252")]
PIECES = st.lists(st.sampled_from(["<p>", "é ", "\r\n", "\n", "\r", "\t", "x", "“", "🎭"]), max_size=5).map("".join)
NAMES = st.sampled_from(["a.html", "with space.html", 'quote".html', "é/ü.html", "a.docx"])


def edit(start, old, new):
    return Edit(path="a.html", start=start, end=start + len(old), old=old, new=new)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(PIECES, PIECES, PIECES), max_size=5), st.sampled_from(ENCODINGS))
def test_bytes_outside_the_edits_never_change(steps, saved_as):
    mark, encoding = saved_as
    before = after = "<p>"
    edits = []
    for step in steps:
        kept, old, new = (it.replace("🎭", "") if encoding == "cp1252" else it for it in step)
        edits.append(edit(len(before + kept) + 1, old, new))
        before, after = f"{before}{kept}.{old}", f"{after}{kept}.{new}"
    before, after = before + "é!", after + "é!"

    assert patched(mark + before.encode(encoding), edits[::-1]) == mark + after.encode(encoding)
    assert moved(len(before) - 1, edits) == len(after) - 1


@pytest.mark.parametrize(
    ("edits", "cause"),
    [([edit(0, "<b>", "<i>")], "changed since"), ([edit(0, "<p>", ""), edit(2, ">F", "")], "overlap")],
)
def test_edits_that_do_not_fit_are_refused(edits, cause):
    with pytest.raises(PatchError, match=cause):
        patched(b"<p>Fare</p>", edits)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.dictionaries(NAMES, st.tuples(PIECES, PIECES, st.sampled_from(["utf-8", "utf-16"])), min_size=1))
def test_git_applies_the_patch_from_a_folder_within_a_repository(files):
    before = {name: f"<p>\n{old}".encode(encoding) for name, (old, _, encoding) in files.items()}
    after = {name: f"<b>\n{new}".encode(encoding) for name, (_, new, encoding) in files.items()}
    with tempfile.TemporaryDirectory() as repository:
        subprocess.run(["git", "init", "-q", repository], check=True)
        folder = Path(repository, "ui")
        for name, data in before.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)

        subprocess.run(
            ["git", "apply", "--whitespace=nowarn"], input=git_patch(before, after, "ui/"), cwd=folder, check=True
        )

        assert {name: (folder / name).read_bytes() for name in after} == after
