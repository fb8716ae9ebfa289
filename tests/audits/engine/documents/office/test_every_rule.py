"""For each rule, a file that breaks it alone and a near twin that breaks nothing."""

import pytest

from audits.engine.rules.catalog import RULES
from tests.audits.engine.documents.office import excel as x
from tests.audits.engine.documents.office import powerpoint as s
from tests.audits.engine.documents.office import word as w
from tests.audits.engine.documents.office.packages import RESTRICTED, as_strict, core, examine

LONG, FINE = "word " * 31, "The front door"
LINK = '<a:hlinkClick r:id="site"/>'
TABLE = 'ref="A1:B4"'
FILTER = '<x:autoFilter ref="A1:B99"/>'
MANY_ROWS = [["Month", "Loans"], *[["May", 1]] * 60]
VIDEO = '<a:videoFile r:link="image"/>'
TRACK = '<p:extLst><p:ext><p14:media><p14:extLst><p14:track lang="en"/></p14:extLst></p14:media></p:ext></p:extLst>'


def watermark(name):
    return w.document(header=w.p(f"<w:r>{w.vml(f'id={name!r} alt={FINE!r}')}</w:r>"))


def span(width):
    return w.table(["Day", "Opens"], [w.cell("Closed", f'<w:gridSpan w:val="{width}"/>'), "9"])


def on_sheet(*arguments, code="0", **options):
    return x.workbook(x.sheet(*arguments, **options), code=code)


# Each is a function that builds the file, with the argument that makes it fail and the one that makes it pass.
CASES = {
    "DOCX-E001": (lambda it: w.document(w.picture(it)), " ", FINE),
    "DOCX-E002": (lambda it: w.document(w.table(first=it)), w.HEADER_ROW.replace("/>", ' w:val="0"/>'), w.HEADER_ROW),
    "DOCX-E003": (lambda it: w.document(w.heading(3), w.heading(it)), 5, 4),
    "DOCX-E004": (lambda it: w.document(properties=core(it)), " ", "Hours"),
    "DOCX-E005": (lambda it: w.document(span(it)), 2, 1),
    "DOCX-E006": (lambda it: w.document(w.link("Click ", it)), "here.", "here for our hours"),
    "DOCX-E007": (lambda it: w.document(it, w.p(w.PROSE) * 30), "", w.heading(1)),
    "DOCX-E008": (lambda it: it, RESTRICTED, w.document()),
    "DOCX-E009": (lambda it: w.document(w.control(f'<w:alias w:val="{it}"/><w:text/>')), "", "Name"),
    "DOCX-W001": (lambda it: w.document(w.table(["Day", "Opens"], ["Monday", it])), w.table(), "9"),
    "DOCX-W002": (lambda it: w.document(w.picture(it)), LONG, LONG[:150]),
    "DOCX-W003": (lambda it: w.document(w.p("1. Books"), w.p(it)), "2. Films", "Films"),
    "DOCX-W004": (lambda it: w.document(w.table(["Day", "Opens"], [it, ""], ["Friday", "9"])), "", "Monday"),
    "DOCX-W005": (lambda it: w.document(w.heading(1, "x" * it)), 101, 100),
    "DOCX-W006": (watermark, "WordPictureWatermark1", "Logo"),
    "DOCX-T001": (lambda it: w.document(w.p("Hours"), language=it), "", "de"),
    "DOCX-T002": (lambda it: w.document(w.table(["Logo", it], ["a", "b"], properties="")), "", "Opens"),
    "DOCX-T003": (lambda it: w.document(w.p(f"Name{' ' * it}Date")), 6, 2),
    "DOCX-X001": (lambda it: w.document(w.p(w.run(it, "<w:b/>")), w.p(w.PROSE)), "Opening hours", "Do not run."),
    "DOCX-X002": (lambda it: w.document(w.heading(1, it)), " ", "Hours"),
    "DOCX-X003": (lambda it: w.document(w.picture(FINE, frame=it)), "anchor", "inline"),
    "OFFICE-X001": (lambda it: w.document(w.p(w.run("Hours", f'<w:color w:val="{it}"/>'))), "777777", "767676"),
    "OFFICE-X002": (lambda it: w.document(w.picture(it)), "A door&#10;Automatisch generierte Beschreibung", FINE),
    "OFFICE-X003": (lambda it: w.document(w.picture(it)), "IMG 2041.JPG", "The logo of Node.js"),
    "XLSX-E001": (lambda it: on_sheet(drawing=x.picture(it)), "", FINE),
    "XLSX-E002": (lambda it: on_sheet(x.LOANS, table=TABLE + it), ' headerRowCount="0"', ""),
    "XLSX-E003": (lambda it: on_sheet(name=it), "Feuil1", "Week 1"),
    "XLSX-E004": (lambda it: on_sheet(after=it), x.merged("A1:B1"), ""),
    "XLSX-E005": (lambda it: on_sheet([[it]], x.linked("A1")), "Hier klicken", "Ausleihen"),
    "XLSX-E006": (lambda it: x.workbook(properties=core(it)), "", "Loans"),
    "XLSX-E007": (lambda it: on_sheet([[(-3, 1)]], code=it), "0.0;[Red]0.0", "0.0;[Red](0.0)"),
    "XLSX-E008": (lambda it: it, RESTRICTED, x.workbook()),
    "XLSX-W001": (lambda it: on_sheet([*x.LOANS, it, *x.LOANS[1:]], FILTER), [None, None], ["April", 1]),
    "XLSX-W002": (lambda it: on_sheet(after=x.conditional("$B1", it)), 0, 1),
    "XLSX-W003": (lambda it: on_sheet([*x.LOANS, [], *it], FILTER), x.LOANS, [["Source: the catalogue"]]),
    "XLSX-W004": (lambda it: x.workbook(x.sheet(), x.sheet([[(it, 1)]], name="Spare")), None, 0),
    "XLSX-W005": (lambda it: on_sheet(drawing=x.picture(it)), LONG, FINE),
    "XLSX-T001": (lambda it: x.workbook(*[x.sheet(name="Contents"), x.sheet()][::it]), -1, 1),
    "XLSX-T002": (
        lambda it: x.workbook(x.sheet(MANY_ROWS, FILTER), names=f'<x:definedName name="{it}">1</x:definedName>'),
        "_xlnm._FilterDatabase",
        "Lending",
    ),
    "XLSX-T003": (lambda it: x.workbook(properties=core(language=it)), "", "fr"),
    "PPTX-E001": (lambda it: s.one(s.picture(it)), "", FINE),
    "PPTX-E002": (lambda it: s.deck(s.slide(s.title(it))), " ", "Hours"),
    "PPTX-E003": (lambda it: s.deck(s.slide(s.title("Hours")), s.slide(s.title(it))), " hours ", "Fees"),
    "PPTX-E004": (lambda it: s.one(s.table(it)), "0", "true"),
    "PPTX-E005": (lambda it: s.one(s.shape(s.run("Read ", LINK) + s.run(it, LINK))), "more", "our hours"),
    "PPTX-E006": (lambda it: s.deck(s.slide(*[s.title(), s.shape("Nine")][::it])), -1, 1),
    "PPTX-E007": (lambda it: it, RESTRICTED, s.deck()),
    "PPTX-W001": (lambda it: s.deck(properties=core(it)), "PowerPoint-Präsentation", "PowerPoint tips"),
    "PPTX-W002": (lambda it: s.one(s.table(rows=[("Left", "Right")] * it)), 1, 2),
    "PPTX-W003": (lambda it: s.one(s.table(rows=["abc", "def"], span=f'gridSpan="{it}"')), 2, 1),
    "PPTX-W004": (lambda it: s.one(s.picture(FINE, media=VIDEO + it)), "", TRACK),
    "PPTX-W005": (lambda it: s.one(s.shape(it)), "Late books are shown in red", "The Red Cross runs the café"),
    "PPTX-W006": (lambda it: s.one(s.picture(it)), LONG, FINE),
    "PPTX-T001": (lambda it: s.deck(*(s.slide(s.title(f"Day {day}")) for day in range(it))), 11, 10),
    "PPTX-T002": (lambda it: s.one(after=f"<p:transition {it}/>"), 'advTm="3000"', 'spd="slow"'),
    "PPTX-T003": (lambda it: s.deck(notes=it), "1", "Welcome"),
    "PPTX-T004": (lambda it: s.deck(s.slide(s.title(s.run("Hours", attributes=it)))), "", 'lang="cy"'),
}


def reported(data, rule):
    result = examine(data, rule[:4].lower() if data is RESTRICTED else None).result
    return [(it.rule_id, *it.aliases)[-1] for it in result.violations + result.needs_review], result


def test_every_office_rule_has_a_case():
    assert set(CASES) == {rule for rule in RULES if rule.startswith(("DOCX", "XLSX", "PPTX", "OFFICE"))}


@pytest.mark.parametrize("rule", CASES)
def test_a_failing_file_breaks_just_that_rule_and_a_passing_one_none(rule):
    build, failing, passing = CASES[rule]

    found, result = reported(build(failing), rule)

    assert found == [rule]
    assert all(it.location for it in result.violations + result.needs_review)
    if RULES[rule].outcome != "advice":
        assert bool(result.needs_review) == (RULES[rule].outcome == "review")
    assert reported(build(passing), rule)[0] == []


@pytest.mark.parametrize("rule", [rule for rule, (_, failing, _) in CASES.items() if failing is not RESTRICTED])
def test_a_strict_file_gets_the_same_findings(rule):
    build, failing, _ = CASES[rule]

    assert reported(as_strict(build(failing)), rule)[0] == [rule]
