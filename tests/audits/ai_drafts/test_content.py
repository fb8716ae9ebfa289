import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.ai_drafts.rewriting.content import file_in, in_place_of, text_for_model

LINES = st.lists(st.sampled_from(["<p>Café au port</p>", "", "  <img>", "\t", "<b>naïve €</b>"]), max_size=8)
ENDS = st.lists(st.sampled_from(["\n", "\r\n"]), min_size=10, max_size=10)
ENCODINGS = st.sampled_from(
    [("utf-8", b""), ("utf-8", codecs.BOM_UTF8), ("utf-16-le", codecs.BOM_UTF16_LE), ("windows-1252", b"")]
)


@settings(derandomize=True, deadline=None)
@given(LINES, ENDS, ENCODINGS, st.booleans())
def test_only_what_the_model_changed_changes(lines, ends, encoding, has_last_end):
    name, mark = encoding
    text = "".join(map("".join, zip(["<h1>Été</h1>", *lines], ends, strict=False)))
    data = mark + (text if has_last_end else text.rstrip("\r\n")).encode(name)
    assert in_place_of(data, f"\n{text_for_model(data)}\n\n") == data

    changed = in_place_of(data, text_for_model(data).replace("<img>", '<img alt="é">'))
    assert changed.startswith(mark)
    expected = data[len(mark) :].decode(name).replace("<img>", '<img alt="é">')
    assert changed[len(mark) :].decode(name).splitlines() == expected.splitlines()
    if len(set(ends)) == 1:
        assert changed == mark + expected.encode(name)


def test_a_new_line_ends_as_most_do_and_a_character_outside_the_encoding_becomes_a_reference():
    original = "<p>Café</p>\r\n<hr>\n<br>\r\n".encode("windows-1252")
    rewritten = in_place_of(original, "<p>Café</p>\n<p>→</p>\n<hr>\n<br>")
    assert rewritten == "<p>Café</p>\r\n<p>&#8594;</p>\r\n<hr>\n<br>\r\n".encode("windows-1252")


@pytest.mark.parametrize(
    ("answer", "file"),
    [
        ("Here it is:\n```html\n<p>A</p>\n```\nI added a label.", "<p>A</p>"),
        ("```\n<pre>\n```\ncode\n```\n</pre>\n```", "<pre>\n```\ncode\n```\n</pre>"),
        ("BEGIN file-0123abcd\n<p>A</p>\nEND file-0123abcd", "<p>A</p>"),
        ("@model Order\n<p>A</p>", "@model Order\n<p>A</p>"),
        ("```html\n<p>Cut off", None),
        ("```\n\n```", None),
        ("I cannot help with that.", None),
    ],
)
def test_the_file_is_found_in_an_answer(answer, file):
    assert file_in(answer) == file
