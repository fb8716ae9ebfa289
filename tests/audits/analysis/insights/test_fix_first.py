import random

import pytest
from msgspec.structs import replace

from audits.analysis.insights.settings import USAGE_NAME, InsightSettings, Thresholds, load_settings
from tests.audits.analysis.insights.made import analysed, document, fault, markup, reported

FAINT = fault("color-contrast", severity="moderate", cause="--muted")


def first(files, **options):
    return analysed(files, **options).insights.fix_first


def settings_from(files):
    return load_settings(files.__contains__, files.__getitem__)


def test_the_list_says_what_a_change_removes():
    plan = first([*(markup(f"{n}.html", *[FAINT] * 4) for n in range(3)), markup("form.html", fault("label"))])
    assert [(it.action, it.summary) for it in plan.changes] == [
        ("Change `--muted`", "12 findings in 3 files, overall score +9"),
        ("This field has no label", "1 finding in 1 file, overall score +2.5"),
    ]
    assert (plan.findings, plan.score_after) == (13, 100)


@pytest.mark.parametrize("seed", range(15))
def test_each_gain_is_what_an_audit_without_those_findings_scores(seed):
    chance = random.Random(seed)
    rules = ["label", "image-alt", "link-name", "list", "tabindex", "heading-order", "button-name"]

    def any_fault():
        return fault(chance.choice(rules), confidence=chance.choice(["high", "medium", "low"]))

    files = [markup(f"{n}.html", *(any_fault() for _ in range(chance.randint(0, 30)))) for n in range(9)]

    def without(*rule_ids):
        return reported(
            [replace(it, violations=[f for f in it.violations if f.rule_id not in rule_ids]) for it in files]
        )

    plan = first(files)
    gains = {it: (sum(f.score for f in without(it).files) - sum(f.score for f in without().files)) / 9 for it in rules}
    assert [it.gain for it in plan.changes] == [round(gains[it.rule_id], 2) for it in plan.changes]
    assert [it.gain for it in plan.changes] == [round(it, 2) for it in sorted(gains.values(), reverse=True)[:5]]
    assert plan.score_after == without(*(it.rule_id for it in plan.changes)).overall_score.score


def test_an_unreadable_document_gains_only_once_it_is_readable():
    untagged = document("a.pdf", fault("PDFUA.01.001"), fault("PDFBP.META.TITLE_PRESENT"), unreadable="It has no tags.")
    assert [(it.rule_id, it.gain) for it in first([untagged]).changes] == [
        ("PDFUA.01.001", 66),
        ("PDFBP.META.TITLE_PRESENT", 0),
    ]


def test_usage_lifts_what_most_people_meet():
    files = [markup("admin.html", fault("label"), fault("label")), markup("home.html"), markup("help.html")]
    files.append(markup("base.html", fault("link-name", reaches=["home.html", "help.html"])))
    assert [it.rule_id for it in first(files).changes] == ["label", "link-name"]
    lifted = first(files, settings=InsightSettings(views={"home": 9000, "help.html": 500, "admin": 3})).changes
    assert [(it.rule_id, it.views, it.gain) for it in lifted] == [("link-name", 9500, 2.5), ("label", 3, 5)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_usage_is_read_as_people_save_it(encoding):
    usage = '{"ui\\\\café": 12,\r\n "home": "7"}'.encode(encoding)
    assert settings_from({USAGE_NAME: usage}).views == {"ui/café": 12, "home": 7}


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"a": -1}', b'{"a": NaN}', b'{"a": {}}', b"\xff{", b"[" * 99_999])
def test_a_broken_usage_file_is_named_and_left_out(content):
    settings = settings_from({USAGE_NAME: content})
    assert settings.views == {}
    assert settings.problems[0].startswith(f"{USAGE_NAME} was not used.")


def test_thresholds_are_read_and_a_mistake_in_them_is_named():
    assert settings_from({"a11y-studio.yaml": b"insights: {systemicFiles: 5}"}).thresholds.systemic_files == 5
    assert settings_from({"a11y-studio.yaml": b""}) == InsightSettings()
    mistyped = settings_from({"a11y-studio.yaml": b"insights: {systemicFile: 5}"})
    assert mistyped.thresholds == Thresholds()
    assert "systemicFile" in mistyped.problems[0]
