import random

from audits.analysis.insights.facts import facts_of
from audits.analysis.insights.heatmap import (
    Cell,
    CriterionColumns,
    RuleColumns,
    cells_of,
    file_rows,
    folder_rows,
    heatmap_of,
)
from audits.engine.findings import NotChecked, Severity
from audits.engine.rules.catalog import WEB_RULES
from tests.audits.analysis.insights.made import document, facts, fault, markup, reported


def by_label(heatmap):
    return {
        (row.label, column.label): cell
        for row, cells in zip(heatmap.rows, heatmap.cells, strict=True)
        for column, cell in zip(heatmap.columns, cells, strict=True)
    }


def test_not_checked_is_not_zero():
    unstyled = markup("unstyled.html", not_checked=[NotChecked(check="contrast", reason="No CSS.")])
    files = [markup("faint.html", fault("color-contrast")), markup("clean.html"), unstyled, document("a.docx")]
    files = facts([*files, markup("broken.html", status="failed")])
    cells = by_label(heatmap_of(file_rows(files, None), RuleColumns(files, None), None))
    assert {path: cell for (path, _), cell in cells.items()} == {
        "faint.html": Cell(1, 1),
        "clean.html": Cell(0, 1),
        **dict.fromkeys(["unstyled.html", "a.docx", "broken.html"], Cell(0, 0)),
    }


def test_a_severity_that_the_profile_left_out_was_not_checked():
    files = facts([markup("a/x.html", fault("list"))]) + facts([markup("b/y.html", fault("list"))], "minimal")
    heatmap = heatmap_of(folder_rows(files, "moderate"), CriterionColumns.failed_in(files, "moderate"), "moderate")
    assert by_label(heatmap) == {("a/", "1.3.1"): Cell(1, 1), ("b/", "1.3.1"): Cell(0, 0)}


def test_a_criterion_that_the_standard_does_not_ask_for_was_not_checked():
    [clean] = reported([markup("a.html")]).files
    for standard, expected in (("wcag22aa", Cell(0, 1)), ("wcag21aa", Cell(0, 0))):
        files = [facts_of(clean, list(Severity), standard)]
        assert cells_of(files, CriterionColumns(["2.5.8"]), None) == {"2.5.8": expected}


def test_only_a_folder_that_holds_much_is_split():
    paths = [f"src/app/{name}/ui/{n}.html" for name in "abcd" for n in range(2)] + ["docs/x/a.html", "docs/y/b.html"]
    labels = [row.band.label for row in folder_rows(facts([markup(path) for path in paths]), None)]
    assert labels == ["docs/", "src/app/a/", "src/app/b/", "src/app/c/", "src/app/d/"]


def test_thousands_of_files_roll_up_and_lose_no_finding():
    chance, rules = random.Random(1), [fault(it, severity="moderate") for it in list(WEB_RULES)[:40]]
    files = [markup(f"src/app/{n % 50}/{n}.html", *chance.choices(rules, k=chance.randint(0, 4))) for n in range(2000)]
    files = facts([*files, markup("src/app/7/worst.html", *rules)])
    rows = file_rows(files, None)
    heatmap = heatmap_of(rows, RuleColumns(files, None), None)
    assert (len(heatmap.rows), len(heatmap.columns)) == (33, 21)
    assert [heatmap.rows[0].label, heatmap.rows[-1].label] == ["src/app/7/worst.html", "38 other folders"]
    assert sorted(file.path for row in rows for file in row.files) == sorted(file.path for file in files)
    total = sum(it.count for file in files for it in file.faults)
    assert sum(cell.findings for cells in heatmap.cells for cell in cells) == total
