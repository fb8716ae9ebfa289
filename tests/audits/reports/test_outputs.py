import json
from io import StringIO

import yaml
from rich.console import Console

from audits.analysis.report import Context, build_report
from audits.engine.findings import Excerpt
from audits.reports import gitlab, markdown, sarif, terminal
from audits.reports.artifacts import artifact_files
from tests.support.results import file, finding


def report_of(*files):
    return build_report(files, "t-1", Context())


def printed(report):
    output = StringIO()
    terminal.print_report(report, Console(file=output))
    return output.getvalue()


def test_one_module_has_its_four_artifacts_at_the_top():
    result = file(finding(), finding("moderate", wcag=["1.4.3"]), controls=4, sound_controls=3)
    files = {name.removeprefix("t-1/accessibility/"): data for name, data in artifact_files(report_of(result)).items()}

    assert json.loads(files["a11y-score.json"]) == {
        **{"traceId": "t-1", "moduleId": "a", "score": 87, "grade": "B", "wcagLevel": "AA", "status": "blocked"},
        **{"critical": 1, "moderate": 1, "low": 0, "autoFixable": 0, "ariaCoverage": 0.75},
        "failuresByLevel": {"A": 1, "AA": 1},
        "coverage": "Contrast judged in 1 of 1 file.",
    }
    annotations = yaml.safe_load(files["accessibility-annotations.yaml"])
    assert [annotations[key] for key in ("traceId", "gating", "violations", "nextAction")] == ["t-1", True, 2, "fix"]
    assert len(json.loads(files["a11y-lint-results.json"])["violations"]) == 2
    assert b"[4.1.2](https://www.w3.org/WAI/WCAG22/Understanding/name-role-value.html)" in files["violations.md"]


def test_modules_never_share_a_folder():
    names = artifact_files(report_of(file(path="a/Index.html"), file(path="card.html"), file(path="card.vue")))
    assert {name.split("/", 2)[2].rpartition("/")[0] for name in names} == {"a/Index", "card.html", "card.vue"}


def test_one_artifact_is_made_without_the_other_modules():
    report, wanted = report_of(file(path="a.html"), file(path="b.html")), "t-1/accessibility/b/violations.md"
    some = artifact_files(report, beside=wanted)
    assert (some[wanted], {name.split("/")[2] for name in some}) == (artifact_files(report)[wanted], {"b"})


def test_users_text_stays_text_in_markdown():
    text = markdown.render(report_of(file(finding(message="<img src=x> | [a](b) @team\n# Hi"), path="a`b.html")))
    assert "&lt;img src=x&gt; \\| \\[a\\](b) @&#8203;team \\# Hi" in text
    assert "`` a`b.html ``" in text


def test_the_caret_stands_under_the_element():
    excerpt = Excerpt(text="\t<p>港</p><input>", start=9, length=7)
    assert "  1 | <p>港</p><input>\n    |          ^^^^^^^\n" in printed(report_of(file(finding(excerpt=excerpt))))


def test_a_file_cannot_drive_the_terminal():
    text = printed(report_of(file(finding(message="\x1b[2J[bold]"))))
    assert "\x1b" not in text
    assert "[bold]" in text


def test_a_document_has_findings_at_places_and_says_when_it_cannot_be_read():
    scan = file(finding(line=None, location="Page 2", pdfua=["7.1"]), path="a.pdf", unreadable="It is a scan.")
    scan.ui_type = "pdf"
    text, comment = printed(report_of(scan)), markdown.render(report_of(scan))

    assert "a.pdf, Page 2: critical: No label." in text
    assert "| Page 2 | critical |" in comment
    for output in (text, comment):
        assert "scores at most 24. It is a scan." in output
        assert "1 critical finding" in output


def test_a_live_page_has_a_relative_path_for_the_code_hosts_and_its_address_in_the_message():
    page = file(finding(), path="http://shop.example:8080/cart/")
    page.ui_type = "url"

    [result] = json.loads(sarif.render(report_of(page), "web/"))["runs"][0]["results"]
    [entry] = json.loads(gitlab.render(report_of(page), "web/"))

    assert result["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "shop.example%3A8080/cart/index"}
    assert result["message"]["text"].startswith("http://shop.example:8080/cart/: No label.")
    assert result["partialFingerprints"]["primaryLocationLineHash"] == f"{entry['fingerprint']}:1"
    assert entry["location"]["path"] == "shop.example:8080/cart/index"


def test_the_terminal_shows_findings_with_one_cause_once():
    def faint(line, cause="$quiet"):
        return finding(rule_id="color-contrast", line=line, column=1, cause=cause, cause_at="ink.scss:2")

    text = printed(report_of(file(faint(1), faint(2, "$pale")), file(faint(3), faint(4), path="b.html")))

    assert [line.split()[0] for line in text.splitlines() if "[color-contrast]" in line] == [
        "a.html:1:1:",
        "a.html:2:1:",
    ]
    assert "cause: $quiet at ink.scss:2" in text
    assert "same cause in 2 more: b.html:3" in text


def test_the_terminal_asks_once_about_a_component_that_several_files_use():
    def asking(path, cause):
        return file(path=path, needs_review=[finding(rule_id="button-name", column=1, cause=cause)])

    text = printed(report_of(asking("a.vue", "<Glyph>"), asking("b.vue", "<Glyph>"), asking("c.vue", "<Logo>")))

    assert [line.split(":")[0] for line in text.splitlines() if "[button-name]" in line] == ["a.vue", "c.vue"]
    assert "same cause in 1 more: b.vue:1" in text
