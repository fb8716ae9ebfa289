import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.engine.markup.parser import parse
from audits.engine.markup.tokenizer import StartTag, Syntax, tokenize
from audits.engine.source import decode

SCRAPS = ["<", ">", "</", "/>", "<!--", "-->", "<p", "<li>", "<svg>", "<script>", "</script>", "<![CDATA[", "]]>"]
soup = st.lists(st.sampled_from([*SCRAPS, *"a='\" \n", "\r\n", "🎭", "&amp;", " id=x"]), max_size=30).map("".join)
quick = settings(derandomize=True, max_examples=300, deadline=None)


def outline(element):
    inner = " ".join(map(outline, element.child_elements))
    return f"{element.tag}({inner})" if inner else element.tag


@quick
@given(soup)
def test_tokens_cover_the_text_and_slice_back_to_it(text):
    tokens = list(tokenize(text))
    assert "".join(text[token.start : token.end] for token in tokens) == text
    for tag in (token for token in tokens if isinstance(token, StartTag)):
        assert text[tag.start :].lower().startswith(f"<{tag.name}")
        for attribute in tag.attributes:
            assert text[attribute.start : attribute.end].lower().startswith(attribute.name)
            assert text[attribute.value_start :].startswith(attribute.value or "")


@quick
@given(soup, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_an_element_is_found_at_its_line_and_column(text, encoding):
    source = decode(f"<b>{text}".encode(encoding))
    for element in parse(source.text).root.descendants():
        line, column = source.position(element.start)
        assert source.lines[line - 1][column - 1 :].lower().startswith(f"<{element.tag}")
        assert element.parent.start <= element.start < element.end <= element.parent.end


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("<ul><li>a<li>b<ul><li>c</ul></ul>", "ul(li li(ul(li)))"),
        ("<tr><td>a<td>b<tr><th>c", "tr(td td) tr(th)"),
        ("<p>a<div></div></span>", "p div"),
        ("<script>'<b>'</script><!-- <i> --><br>", "script br"),
        ("<app-x/><b></b>", "app-x(b)"),
        ("<svg><path/><title/><g></g></svg>", "svg(path title g)"),
        ('<a title="a>b" href=x/><b></b></a>', "a(b)"),
    ],
)
def test_html_nests_as_a_browser_would(text, tree):
    assert outline(parse(text).root) == f"#root({tree})"


def test_a_dialect_may_keep_case_and_close_any_tag():
    syntax = Syntax(keeps_case=True, closes_itself=True)
    assert outline(parse("<Input>a</Input><app-x/><Title><b/></Title>", syntax).root) == "#root(Input app-x Title(b))"
