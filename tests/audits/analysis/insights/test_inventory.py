from datetime import date

from tests.audits.analysis.insights.made import analysed, document, fault, markup


def test_no_files():
    insights = analysed([]).insights
    assert insights.coverage.summary == "Analysed 0 of 0 files"
    assert (insights.fix_first.changes, insights.fix_first.score_after, insights.folders) == ([], None, [])


def test_one_file():
    analysis = analysed([markup("a.html", fault("label"))])
    assert analysis.insights.coverage.summary == "Analysed 1 of 1 file"
    assert [(it.classification, it.summary) for it in analysis.patterns] == [("isolated", "1 of 1 HTML file")]


def test_files_that_all_failed_are_named_and_earn_no_score():
    insights = analysed([markup(f"{n}.html", status="failed", error="Not text.") for n in range(2)]).insights
    assert insights.coverage.summary == "Analysed 0 of 2 files"
    assert [(it.path, it.reason) for it in insights.coverage.failed] == [(f"{n}.html", "Not text.") for n in range(2)]
    assert insights.fix_first.score_after is None


def test_a_file_audited_in_part_is_said_to_be():
    coverage = analysed([markup("a.html", status="partial", error="Too deep."), markup("b.html")]).insights.coverage
    assert coverage.summary == "Analysed 2 of 2 files, 1 of them in part"


def test_the_documents_properties():
    files = [
        document("a.docx", title="A", author="Registry", language="en-GB", created="2019-03-02T10:00:00Z"),
        document("b.pdf", title=" ", author="Registry ", language="en_gb", modified="2024-01-31"),
        document("c.xlsx", created="1601-01-01T00:00:00Z", modified="yesterday"),
        markup("d.html"),
    ]
    facts = analysed(files).documents
    assert (facts.documents, facts.authors, facts.languages) == (3, {"Registry": 2}, {"en-GB": 2})
    assert (facts.missing_titles, facts.without_language, facts.without_author) == (["b.pdf", "c.xlsx"], 1, 1)
    assert (facts.first_created, facts.last_modified) == (date(2019, 3, 2), date(2024, 1, 31))
