"""Languages, titles and labels come from the file's own words, or from a person."""

import pytest
from msgspec.structs import replace

from audits.engine.documents.office import survey
from audits.engine.documents.titles import is_real_title
from tests.audits.engine.documents.office import excel as x
from tests.audits.engine.documents.office import powerpoint as s
from tests.audits.engine.documents.office import word as w
from tests.audits.engine.documents.office.packages import core, examine, outline, repaired, xpath

SPANISH = (
    "La biblioteca abre a las nueve de la mañana y cierra a las seis de la tarde, pero los domingos y los días "
    "festivos permanece cerrada. Los vecinos pueden devolver sus libros en el buzón que está junto a la puerta, "
    "y también pueden renovar los préstamos por teléfono si no hay otra persona esperando."
)
CONTROL = "<w:sdt><w:sdtPr><w:id w:val='{}'/>{}</w:sdtPr><w:sdtContent><w:r><w:t>☐</w:t></w:r></w:sdtContent></w:sdt>"
BOXES = [CONTROL.format(it, "<w:checkbox/>") for it in (1, 2)]
FIELD = CONTROL.format(3, "<w:text/>")
WITH_NO_LANGUAGE = {
    "docx": lambda text: w.document(w.p(text), language=""),
    "xlsx": lambda text: x.workbook(x.sheet([[text]]), properties=core(language="")),
    "pptx": lambda text: s.deck(s.slide(s.title(s.run(text, attributes="")))),
}


@pytest.mark.parametrize("kind", WITH_NO_LANGUAGE)
@pytest.mark.parametrize(
    ("text", "default", "grade", "value"),
    [
        (w.PROSE, "en-US", "safe", "en-US"),
        (SPANISH, "es-MX", "safe", "es-MX"),
        (SPANISH, "en-US", "review", "es"),
        (SPANISH, None, "review", "es"),
        ("Gastos de enero", "en-US", "input", ""),
    ],
)
def test_the_default_language_is_never_declared_against_the_text(kind, text, default, grade, value):
    (fix,) = examine(WITH_NO_LANGUAGE[kind](text), default_language=default).fixes.values()

    assert (fix.grade, fix.value) == (grade, value)
    if grade == "input":
        assert {"es", "en-US"} <= {it.value for it in fix.choices}
        assert replace(fix, value="es").reason == "Sets the language to Spanish (es)."
    assert value in fix.reason


def test_codes_and_file_names_are_not_titles():
    junk = ["10811.exe", "88300 162..177", "905_Precinct", "--", "W2296421107", "[Title]", "C:\\a\\b", "a.docx"]
    real = ["COVID-19", "1984", "Data.gov", "Form W-9", "Using snake_case in Python", "年度报告", "Budget 2027"]

    assert list(filter(is_real_title, junk + real)) == real


@pytest.mark.parametrize(
    ("body", "title"),
    [([w.heading(1, "Fees"), w.p("None.")], "Fees"), ([w.heading(1, "Scope"), w.heading(1, "Fees")], "")],
)
def test_only_a_sole_opening_heading_is_offered_as_the_title(body, title):
    (fix,) = examine(w.document(*body, properties=core(""))).fixes.values()

    assert (fix.grade, fix.value) == ("review" if title else "input", title)
    assert "“Fees”" in replace(fix, value="Fees").reason


@pytest.mark.parametrize(
    ("body", "labels"),
    [
        (w.p(BOXES[0] + w.run(" Yes ") + BOXES[1] + w.run(" No")), ["Yes", "No"]),
        (w.p(w.run("Yes ") + BOXES[0] + w.run(" No ") + BOXES[1]), ["", ""]),
        (w.p(w.run("Surname: ") + FIELD), ["Surname"]),
        (w.p(w.run("I have lived here for ") + FIELD + w.run(" years")), [""]),
        (w.table(["Surname", w.p(FIELD)], first=""), ["Surname"]),
    ],
)
def test_a_control_takes_its_title_from_a_label_that_can_only_be_its_own(body, labels):
    assert [it.value for it in examine(w.document(body)).fixes.values()] == labels


def test_a_pictures_title_becomes_its_alt_text():
    data = w.document(w.picture().replace('name="Picture 1"', 'name="Picture 1" title="The reading room"'))

    assert xpath(repaired(data, "DOCX-E001"), "word/document.xml", "//wp:docPr/@descr") == ["The reading room"]


def test_a_heading_that_is_many_levels_down_gets_the_level_that_a_person_chooses():
    data = w.document(w.heading(1), w.heading(5, "Appendices"))

    assert outline(repaired(data, "DOCX-E003", "1"))[-1][1:] == ("heading 1", "Appendices")


def test_findings_past_the_listed_number_leave_their_rule_without_fixes(monkeypatch):
    monkeypatch.setattr(survey, "MAX_FINDINGS_PER_RULE", 2)

    reading = examine(w.document(w.picture() * 3))

    assert ([it.fix for it in reading.result.violations], reading.fixes) == (["plan", "plan"], {})
