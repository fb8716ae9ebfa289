import csv
import io
import json
import re

import docx
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from openpyxl import load_workbook

from audits.engine.findings import INFERRED_TAGS, NotChecked
from audits.engine.rules.catalog import RULES
from audits.reports.exports import EXPORTS, outline
from audits.reports.exports.dossier import dossier_of
from studio.cli import main
from tests.audits.analysis.insights.made import document, fault, markup, reported
from tests.support.samples import write_folder

FORMULA = '=HYPERLINK("x","y").html'
MARKUP = "<script>a|b*c*</script>\x0b.html"
LOGO = fault("DOCX-E001", inherited_from="footer", element_digest="logo", location="footer")
LOCKED = next(it.id for it in RULES.values() if it.theme == "unreadable" and not it.id.startswith("PDF"))
FILES = [
    markup(FORMULA, fault("label"), fault("list")),
    markup(MARKUP, fault("image-alt")),
    markup("café.html"),
    markup("broken.html", status="failed", error="It is not text."),
    *(document(f"minutes/{n}.docx", LOGO, name="Letter", author="Registry", producer="Word") for n in range(2)),
]


def exported(name, files=FILES):
    return EXPORTS[name].render(dossier_of(reported(files)))


def test_the_workbook_keeps_names_as_text_and_scores_as_numbers():
    workbook = load_workbook(io.BytesIO(exported("scorecard.xlsx")))
    rows = list(workbook["Scorecard"].values)
    assert rows[1] == ("broken.html", "HTML", "failed", *[None] * 6, "It is not text.")
    assert rows[2][:7] == (FORMULA, "HTML", "audited", 87, "B", 1, 1)
    assert {cell.data_type for sheet in workbook for row in sheet for cell in row} == {"s", "n"}
    assert dict(workbook["Summary"].values)["Coverage"] == "Analysed 5 of 6 files"


def test_a_report_names_its_standard_and_cites_its_clauses():
    report = reported([document("a.docx", fault("DOCX-E004"))])
    report.metadata.standard = "en301549"

    text = EXPORTS["audit-report.md"].render(dossier_of(report)).decode().replace("\\", "")

    assert "Standard: EN 301 549" in text and "EN 301 549 10.2.4.2 Page Titled" in text


def test_no_name_in_the_csv_can_run_as_a_formula():
    names = [f"{start}1.html" for start in ("=", "+", "-", "@", "\t=", " =")]
    data = exported("scorecard.csv", [markup(name) for name in (*names, "café, 2.html")])
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert data.startswith(b"\xef\xbb\xbf")
    assert {row["File"] for row in rows} == {*(f"'{name}" for name in names), "café, 2.html"}


def test_the_three_reports_begin_with_the_same_tables_and_keep_names_as_text():
    def cells(html):
        page = BeautifulSoup(html, "html.parser")
        assert not page.find_all(["script", "em", "img", "link"])
        return [cell.get_text().replace("\u200b", "") for cell in page.find_all(["th", "td"])]

    word = docx.Document(io.BytesIO(exported("audit-report.docx")))
    in_word = [cell.text for table in word.tables for row in table.rows for cell in row.cells]
    in_page = cells(exported("audit-report.html"))
    summary = docx.Document(io.BytesIO(exported("summary.docx")))
    in_summary = [cell.text for table in summary.tables for row in table.rows for cell in row.cells]
    assert in_summary == in_word[: len(in_summary)] == in_page[: len(in_summary)]
    assert in_page == cells(MarkdownIt().enable("table").render(exported("audit-report.md").decode()))
    assert {FORMULA, MARKUP.replace("\x0b", "�"), "It is not text."} <= set(in_word) & set(in_page)
    assert {"Letter", "Registry (2)"} <= set(in_page)


def test_the_summary_sorts_documents_by_what_they_take_and_ranks_barriers_by_harm():
    title, alt = fault("DOCX-E004", fix="review"), fault("DOCX-E001", fix="input")
    files = [document(f"{n}.docx", title) for n in range(4)]
    files += [document("alt.docx", title, alt), document("clean.docx"), document("stuck.docx", fault("DOCX-E002"))]
    files += [
        document("locked.docx", fault(LOCKED), unreadable="It is locked."),
        markup("a.docx", status="failed", ui_type="docx"),
    ]

    word = docx.Document(io.BytesIO(exported("summary.docx", files)))

    results, barriers = ([[cell.text for cell in row.cells] for row in table.rows[1:]] for table in word.tables)
    assert [int(row[1]) for row in results] == [1, 4, 1, 2, 1]
    assert any(
        it.text.startswith("1 of 9 documents passes the automated checks for WCAG 2.2 AA") for it in word.paragraphs
    )
    assert [row[0] for row in barriers][::3] == [
        "1. Documents that assistive technology cannot read",
        "4. Missing titles",
    ]
    assert barriers[1][3:] == ["WCAG 1.1.1 Non-text Content", "Typing"]


def test_the_summary_does_not_pass_a_pdf_whose_inferred_tags_nobody_confirmed():
    inferred = document("minutes.pdf")
    inferred.not_checked = [NotChecked(check=INFERRED_TAGS, reason="nobody has confirmed them")]

    word = docx.Document(io.BytesIO(exported("summary.docx", [inferred, document("clean.pdf")])))

    results = {row.cells[0].text: row.cells[1].text for row in word.tables[0].rows}
    assert (results["Pass"], results["Need their tags confirmed"]) == ("1", "1")


def test_the_word_report_does_not_grow_with_the_findings():
    def rows(count):
        word = docx.Document(io.BytesIO(exported("audit-report.docx", [markup("a.html", *[fault("label")] * count)])))
        return sum(len(table.rows) for table in word.tables)

    assert rows(300) == rows(1)


def test_the_page_needs_no_other_file():
    assert not re.search(rb'(src|href)="(?!#)|url\(|@import', exported("audit-report.html"))


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("files", [[], [markup("a.html", status="failed", error="Empty.")]])
def test_with_nothing_audited_no_export_claims_a_score(name, files):
    assert exported(name, files)
    assert b"None, as no file was audited" in exported("audit-report.md", files)


def test_a_long_list_of_findings_is_cut_and_says_so():
    report = exported("audit-report.md", [markup("a.html", *[fault("label")] * (outline.MAX_FINDINGS + 1))]).decode()
    assert "the 5,000 most severe of 5,001" in report
    assert report.count("| a.html | – |") == outline.MAX_FINDINGS


def test_our_own_exports_pass_our_own_audit_and_may_be_written_over(tmp_path, capsys, monkeypatch):
    names = ["audit-report.html", "audit-report.docx", "scorecard.xlsx"]
    monkeypatch.chdir(write_folder(tmp_path, {name: exported(name) for name in names}))
    again = [f"--export={name}" for name in names]
    assert main(["audit", ".", "--format", "json", "--profile", "strict", "--no-cache", *again]) == 0
    files = json.loads(capsys.readouterr().out)["files"]
    results = {it["path"]: (it["status"], [found["message"] for found in it["violations"]]) for it in files}
    assert results == dict.fromkeys(names, ("audited", []))
    assert "Analysed 3 of 3 files" in (tmp_path / names[0]).read_text()


def test_the_command_writes_exports_but_never_over_a_file_that_it_audited(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    docx.Document().save("a.docx")
    original = (tmp_path / "a.docx").read_bytes()
    assert main(["audit", "a.docx", "--no-cache", "--export", "out/card.CSV", "--export", "a.docx"]) == 2
    assert "a.docx,Word,audited,90,A,1,0,," in (tmp_path / "out/card.CSV").read_text()
    assert (tmp_path / "a.docx").read_bytes() == original
    assert "was not overwritten" in capsys.readouterr().err


def test_an_unknown_ending_is_refused_before_the_audit(capsys):
    with pytest.raises(SystemExit):
        main(["audit", "a.html", "--export", "report.pdf"])
    assert "must end in one of .xlsx, .csv, .docx, .html, .md" in capsys.readouterr().err
