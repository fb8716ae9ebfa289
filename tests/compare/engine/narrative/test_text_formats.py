import msgspec
import pytest

from compare.engine.errors import CompareError
from compare.engine.narrative.records import Narrative
from tests.support.narratives import read, texts

SENTENCE = "The café took €221.75 – a “record”."


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_usual_encoding_reads_the_same(tmp_path, name, encoding):
    assert texts(read(tmp_path / name, f"{SENTENCE}\r\n".encode(encoding))) == [SENTENCE]


def test_a_page_is_read_in_the_encoding_that_it_declares(tmp_path):
    page = '<meta charset="windows-1251"><p>Выручка выросла.'.encode("cp1251")
    assert texts(read(tmp_path / "a.html", page)) == ["Выручка выросла."]


@pytest.mark.parametrize(("content", "cause"), [(b"", "no text"), (b" \n", "no text"), (b"PK\3\4\0\0", "NUL bytes")])
def test_a_file_without_text_fails_with_its_cause(tmp_path, content, cause):
    with pytest.raises(CompareError, match=cause):
        read(tmp_path / "a.txt", content)


def test_text_joins_wrapped_lines_and_cites_the_line_of_each_sentence(tmp_path):
    narrative = read(
        tmp_path / "a.txt",
        "Outlook\n=======\n\nWe expect that the first quarter will be slow and\nthe second quick. Costs will hold.\n\n"
        "1. Hire two people\n2. Open a shop\n\nRegion\tStores\nNorth\t12\n",
    )
    assert [(it.text, it.citation.line) for it in narrative.passages if it.kind != "row"] == [
        ("Outlook", 1),
        ("We expect that the first quarter will be slow and the second quick.", 4),
        ("Costs will hold.", 5),
        ("Hire two people", 7),
        ("Open a shop", 8),
    ]
    assert narrative.tables[0].rows == [["North", "12"]]


def test_markdown_is_read_without_its_marks(tmp_path):
    narrative = read(
        tmp_path / "a.md",
        "---\ntitle: Q1\n---\n# Results\n\nSales were **up** ~~5~~ [6%](https://example.com).\n\n"
        "Table 1: Stores\n\n| Region | Stores |\n|---|---|\n| North | 12 |\n",
    )
    assert [(it.kind, it.text, it.citation.line) for it in narrative.passages[:2]] == [
        ("heading", "Results", 4),
        ("text", "Sales were up 5\u0336 6%.", 6),
    ]
    (table,) = narrative.tables
    assert (table.titles, table.columns, table.rows) == (["Table 1: Stores"], ["Region", "Stores"], [["North", "12"]])
    assert table.cite(0, 1).place == "line 10, Table 1, B2"


def test_a_page_gives_only_what_a_reader_sees(tmp_path):
    narrative = read(
        tmp_path / "a.html",
        "<title>Tab</title><style>p{}</style><h2>Costs</h2><p>They were <del>9</del><b>1</b>2"
        '<sup><a href="#n">3</a></sup> in all.<script>x()</script><!-- no --><p hidden>Draft.<ul><li>Rent<li>Pay</ul>',
    )
    assert texts(narrative) == ["Costs", "They were 12 in all.", "Rent", "Pay"]
    assert narrative.passages[1].citation.place == "Costs, paragraph 1"


def test_spanning_cells_keep_the_columns_in_line(tmp_path):
    page = '<table><tr><th>A<th>B<th>C<tr><td rowspan="2">x<td colspan="2">y<tr><td>1<td>2</table>'
    assert read(tmp_path / "a.html", page).tables[0].rows == [["x", "y", ""], ["", "1", "2"]]


def test_a_page_with_a_frame_is_read_in_part(tmp_path):
    assert read(tmp_path / "a.html", '<p>See:<iframe src="b.html"></iframe>').evidence.coverage.gaps


def test_the_facts_give_the_outline_figures_and_dates_with_their_places(tmp_path):
    narrative = read(tmp_path / "a.md", "# Results\n\nTotal sales were $1.2 million by 3 March 2026, up 4%.\n")
    facts = {(fact.topic, fact.text): fact.citations[0].passage for fact in narrative.evidence.facts}
    assert facts == {
        ("outline", "Results"): 1,
        ("key passage", "Total sales were $1.2 million by 3 March 2026, up 4%."): 2,
        ("figure", "$1.2 million"): 2,
        ("figure", "4%"): 2,
        ("date", "3 March 2026"): 2,
    }


def test_a_narrative_survives_being_stored(tmp_path):
    narrative = read(tmp_path / "a.md", "One\nline.\n\n| A | B |\n|---|---|\n| 1 | 2 |\n")
    stored = msgspec.json.decode(msgspec.json.encode(narrative), type=Narrative)
    assert (stored.passages, stored.tables[0].rows) == (narrative.passages, [["1", "2"]])
