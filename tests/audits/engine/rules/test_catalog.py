from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from audits.engine import browser
from audits.engine.browser.locate import launch_options
from audits.engine.rules.catalog import RULES, WEB_RULES
from audits.engine.rules.doubts import DOUBTS
from audits.engine.rules.wcag import CRITERIA
from audits.engine.rules.wording import SPECIFIC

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
        assert rule.wcag or rule.severity == "low" or rule.id not in WEB_RULES, rule.id


def test_doubts_and_wording_name_real_rules():
    assert {*DOUBTS, *SPECIFIC} <= set(RULES)
