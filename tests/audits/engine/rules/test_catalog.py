import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from audits.analysis.insights.themes import THEME_TITLES
from audits.engine import browser
from audits.engine.browser.locate import launch_options
from audits.engine.probes.probing import Probe
from audits.engine.rules.catalog import RULES, WEB_FOLDER, WEB_RULES
from audits.engine.rules.wcag import CRITERIA
from audits.repairs.library.starters import STARTERS

LEFT_OUT_TAGS = {"experimental", "deprecated", "wcag2aaa"}
REPLACED_BY_OURS = {"skip-link", "frame-tested"}


def axe_rules():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page()
        page.add_script_tag(path=Path(browser.__file__).with_name("vendor") / "axe.min.js")
        return page.evaluate("axe.getRules()")


def test_the_catalogue_has_every_stable_rule_of_the_vendored_axe():
    # Playwright's sync API allows one use per thread, and the browser tests hold the main one's.
    with ThreadPoolExecutor(1) as thread:
        rules = thread.submit(axe_rules).result()
    stable = {rule["ruleId"] for rule in rules if LEFT_OUT_TAGS.isdisjoint(rule["tags"])} - REPLACED_BY_OURS
    assert stable <= {rule.id for rule in WEB_RULES.values() if not rule.own} <= {rule["ruleId"] for rule in rules}


def test_a_rule_that_scores_cites_a_known_criterion():
    for rule in RULES.values():
        assert set(rule.wcag) <= set(CRITERIA), rule.id
        assert rule.wcag or rule.house_rule or rule.severity == "low" or rule.id not in WEB_RULES, rule.id


@pytest.mark.parametrize("rule", RULES.values(), ids=lambda it: it.id)
def test_all_that_a_rule_names_exists(rule):
    assert all(callable(rule.load(it)) for it in (rule.doubt, rule.wording, rule.weigh, rule.choose_act) if it)
    assert all(isinstance(rule.load(it), Probe) for it in rule.probes)
    assert all(hasattr(it, "ways") or {"propose", "MAY_CHANGE"} <= set(dir(it)) for it in map(rule.load, rule.fixes))
    linked = [other for link in (rule.cause_of, rule.effect_of) if link for other in link.rules]
    assert {*rule.explains, *linked, *filter(None, [rule.after])} <= set(WEB_RULES)
    assert rule.theme in ("", *THEME_TITLES)
    assert rule.starter in ("", *STARTERS)


def test_each_folder_is_a_rule():
    assert {it.parent.name for it in WEB_FOLDER.glob("[a-z]*/*.*")} == {it.folder for it in WEB_RULES.values()}


def test_loading_the_engine_imports_no_fixer_and_no_code_of_a_rule():
    code = "import sys, audits.engine.auditor; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()

    assert "audits.engine.rules.catalog" in loaded
    assert [it for it in loaded if it.startswith(("audits.engine.rules.web", "audits.engine.rules.fixers"))] == []
