import json
import subprocess
import sys

import docx
import openpyxl
import pytest

from compare.environment import CROSS_FORMAT_VARIABLE
from studio.cli import main
from tests.compare.files import SALES, SALES_ROWS, as_bytes, pdf, word, xlsx

TRUE, FALSE = "North had revenue of 1,240.", "South had revenue of 900."


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The first file is the source."""
    monkeypatch.chdir(tmp_path)

    def run_command(files, *flags):
        for name, content in files.items():
            if content is not None:
                (tmp_path / name).parent.mkdir(exist_ok=True)
                (tmp_path / name).write_bytes(as_bytes(content))
        status = main(["compare", *files, *flags])
        output = capsys.readouterr()
        return status, json.loads(output.out) if "json" in flags else output.out + output.err

    return run_command


def verdicts(target):
    return [(claim["sentence"], claim["verdict"]) for claim in target["comparison"]["claims"]]


def test_a_csv_against_its_workbook_exits_with_0(run):
    status, report = run({"a.csv": SALES, "b.xlsx": xlsx(S=SALES_ROWS)}, "--format", "json")
    [target] = report["targets"]
    assert (status, report["status"], report["reduction"]["engines"]) == (0, "completed", ["csv", "xlsx"])
    assert set(report["source"]) <= set(target) and target["version"].startswith("sha256:")
    assert target["comparison"]["rows"].items() >= {"key": ["region"], "changed": 0, "unchanged": 3}.items()


def test_a_pdf_is_checked_against_a_csv(run):
    status, report = run({"a.pdf": pdf(TRUE, FALSE), "b.csv": SALES}, "--format", "json")
    assert (status, verdicts(report["targets"][0])) == (1, [(TRUE, "agrees"), (FALSE, "contradicts")])
    sentence, *cells = report["targets"][0]["comparison"]["claims"][1]["citations"]
    assert (sentence["fileId"], sentence["page"]) == ("s1", 2)
    assert ("t1", "B3") in [(it["fileId"], it["cell"]) for it in cells]


def test_a_workbook_is_checked_against_a_document_and_its_table(run):
    document = word(TRUE, table=[["region", "revenue"], ["North", "1,240"], ["South", "790"]])
    status, report = run({"a.xlsx": xlsx(S=SALES_ROWS), "b.docx": document}, "--format", "json")
    [target] = report["targets"]
    assert (status, verdicts(target)) == (1, [(TRUE, "agrees")])
    changed = [row["cells"] for row in target["comparison"]["tables"][0]["changes"] if row["cells"]]
    assert changed == [[{"column": "revenue", "before": "760", "after": "790"}]]


def test_a_document_may_show_only_some_rows_and_columns(run):
    document = word(TRUE, table=[["region", "revenue"], ["North", "1,240"], ["South", "760"]])
    assert run({"a.docx": document, "b.csv": SALES})[0] == 0


def test_mixed_targets_keep_their_order_and_a_failure_stops_no_other(run):
    files = {"a.csv": SALES, "x/data.csv": SALES, "gone.csv": None, "b.md": FALSE, "y/data.csv": SALES + "West,1,1\n"}
    status, report = run(files | {"c.png": "x", "d.xlsx": "broken"}, "--format", "json")
    reduction, targets = report["reduction"], report["targets"]
    assert (status, report["status"]) == (2, "partial")
    assert (reduction["compared"], reduction["failed"]) == (["t1", "t3", "t4"], ["t2", "t5", "t6"])
    assert reduction["differing"] == ["t3", "t4"]
    assert [(it["name"], it["scope"]) for it in (targets[0], targets[3])] == [
        ("data.csv", "local:x"),
        ("data.csv", "local:y"),
    ]
    assert targets[1]["error"] == "The file was not found." and ".png cannot be compared" in targets[4]["error"]


def test_an_unreadable_source_fails_every_target(run):
    status, report = run({"a.pdf": pdf(None), "b.pdf": pdf(None)}, "--format", "json")
    assert (status, report["status"], report["source"]["status"]) == (2, "failed", "failed")
    assert report["targets"][0]["error"].startswith("The source could not be read.")


def test_a_partly_scanned_pdf_is_never_without_differences(run):
    status, output = run({"a.pdf": pdf(TRUE, None), "b.txt": TRUE})
    assert status == 2 and "could be compared only in part" in output


def test_the_setting_refuses_only_mixed_pairs(run, monkeypatch):
    monkeypatch.setenv(CROSS_FORMAT_VARIABLE, "0")
    _, report = run({"a.csv": SALES, "b.txt": TRUE, "c.xlsx": xlsx(S=SALES_ROWS)}, "--format", "json")
    assert [it["status"] for it in report["targets"]] == ["failed", "completed"]
    assert "enable_cross_format_compare" in report["targets"][0]["error"]


def test_flags_reach_the_engine(run):
    flags = ["--key", '"a, b",c', "--map", "d=e", "--tolerance", "1%", "--ignore", "f", "--format", "json"]
    status, report = run({"a.csv": '"a, b",c,d,f\nx,y,100,p\n', "b.csv": '"a, b",c,e,f\nx,y,101,q\n'}, *flags)
    assert (status, report["targets"][0]["comparison"]["rows"]["key"]) == (0, ["a, b", "c"])


def test_too_many_targets_are_refused(run):
    assert run(dict.fromkeys(f"{it}.csv" for it in range(102))) == (
        2,
        "a11y-studio: A comparison can have at most 100 targets.\n",
    )


def test_exports_keep_cells_as_text(run, tmp_path):
    target = "id,memo\n007,=SUM(A1:A9)\n008,<b>|\x1b[2J\n"
    _, output = run({"a.csv": "id,memo\n007,x\n", "b.csv": target}, "--out", "out")
    assert "\x1b" not in output
    workbook = openpyxl.load_workbook(tmp_path / "out/t1-marked.xlsx")
    assert [cell.value for cell in workbook["Cells"][2]] == ["007", "memo", "x", "=SUM(A1:A9)", "a.csv!B2", "b.csv!B2"]
    assert {cell.data_type for sheet in workbook for row in sheet for cell in row if cell.value} == {"s"}
    assert (workbook["Rows"]["E2"].value, workbook["Rows"]["E2"].fill.fill_type) == ("x → =SUM(A1:A9)", "solid")
    assert r"\<b\>\|" in (tmp_path / "out/comparison.md").read_text()
    listed = [it["name"] for it in json.loads((tmp_path / "out/comparison.json").read_text())["artifacts"]]
    assert sorted(listed) == sorted(it.name for it in (tmp_path / "out").iterdir())


def test_two_narratives_export_tracked_changes(run, tmp_path):
    status, output = run({"a.txt": TRUE, "b.md": TRUE.replace("1,240", "1,420")}, "--out", "out")
    assert status == 1 and "[-1,240-]{+1,420+}" in output
    assert docx.Document(tmp_path / "out/t1-redline.docx").element.xpath("//w:ins//w:t/text()") == ["1,420"]


def test_an_export_never_overwrites_an_input(run, tmp_path):
    status, output = run({"a.txt": TRUE, "comparison.md": FALSE}, "--out", ".")
    assert (status, (tmp_path / "comparison.md").read_text()) == (2, FALSE) and "would overwrite" in output


def test_the_command_loads_no_django_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "a[1].csv").write_text(SALES)
    program = "import sys; from studio.cli import main; sys.exit(main(sys.argv[1:]) or 'django' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", program, "compare", "a[1].csv", "a[1].csv"], cwd=tmp_path, check=False)
    assert (done.returncode, [it.name for it in tmp_path.iterdir()]) == (0, ["a[1].csv"])
