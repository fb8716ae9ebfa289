"""Questions that go out as a workbook, and come back with answers."""

import io

import docx
import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference

from audits.engine.errors import AuditError
from audits.reports.question_workbook import Question, read_answers, write_questions
from studio.cli import main
from tests.audits.engine.documents.office import word as w
from tests.audits.engine.documents.office.packages import findings, png, xpath
from tests.audits.repairs.samples import with_unclear_table
from tests.support.workbooks import answered


def with_chart():
    workbook, chart, file = openpyxl.Workbook(), BarChart(), io.BytesIO()
    workbook.properties.title, workbook.properties.language, workbook.active.title = "Loans", "en", "Loans"
    workbook.active.append([12, 15, 9])
    chart.add_data(Reference(workbook.active, 1, 1, 3, 1))
    workbook.active.add_chart(chart)
    workbook.save(file)
    return file.getvalue()


def test_each_picture_is_asked_about_once_and_the_answers_are_written(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    files = {"a.docx": w.document(w.picture()), "b.docx": w.document(w.picture()), "loans.xlsx": with_chart()}
    for name, data in (files | {"crew.docx": with_unclear_table()}).items():
        (tmp_path / name).write_bytes(data)

    assert main(["fix", ".", "--questions", "q.xlsx"]) == 0
    sent = (tmp_path / "q.xlsx").read_bytes()
    sheet = openpyxl.load_workbook(io.BytesIO(sent))["Questions"]
    assert "Wrote 3 questions" in capfd.readouterr().err and len(sheet._images) == 2
    assert "Boat | Skipper | Mate" in sheet["B3"].value
    assert [it.rule_id for it in findings(sent)] == []

    label = "Row 1, “Boat | Skipper | Mate”"
    (tmp_path / "q.xlsx").write_bytes(answered(sent, {"a.docx": "Our crest", "crew": label, "chart": "Decorative"}))
    assert main(["fix", ".", "--questions", "q.xlsx"]) == 2 and "may hold answers" in capfd.readouterr().err
    assert main(["fix", ".", "--write", "--answers", "q.xlsx"]) == 0

    assert xpath((tmp_path / "b.docx").read_bytes(), "word/document.xml", "//wp:docPr/@descr") == ["Our crest"]
    assert docx.Document(tmp_path / "crew.docx").element.xpath("//w:tblHeader")
    assert findings((tmp_path / "loans.xlsx").read_bytes()) == []


def test_words_stay_text_and_an_empty_cell_is_no_answer():
    asked = [Question([key], "=1+1\x07", f"Which {key}?", True, picture=png()) for key in "abcd"]
    sent = write_questions(asked)

    assert openpyxl.load_workbook(io.BytesIO(sent))["Questions"]["A2"].data_type == "s"
    filled = answered(sent, {"a?": 2024, "b?": "Expression: boat.name", "c?": " "})
    assert read_answers(filled) == ({"a": "2024"}, {"b": "boat.name"})


@pytest.mark.parametrize(
    ("data", "cause"),
    [(with_chart(), "No sheet has"), (w.document(), "Word document"), (b"a,b", "plain text")],
    ids=str.split("other word csv"),
)
def test_another_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(AuditError, match=cause):
        read_answers(data)
