from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.analysis.policy.model import Policy
from audits.analysis.policy.reading import read_layer
from audits.analysis.yaml_nodes import SettingError
from audits.gate.policies.views import EXAMPLE
from tests.support.policies import rules

TEXT = EXAMPLE.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "validationRules:\n  gateOn: new\n  blokOn: []",
            "line 3: `blokOn` is not a key here. Did you mean `blockOn`?",
        ),
        ("validationRule: {}", "Did you mean `validationRules`?"),
        ("\nstylesheet: a.css", "line 2: `stylesheet` is not a key here. Did you mean `stylesheets`?"),
        ("gateOn: new", "`gateOn` belongs under `validationRules`."),
        (rules("blockOn: [{severty: critical}]"), "Did you mean `severity`?"),
        (rules("severity: {colour-contrast: low}"), "Did you mean `color-contrast`?"),
        (rules("standard: WCAG21AA"), "Did you mean `wcag21aa`?"),
        (rules("gateOn: xyz"), "Use one of: all, new."),
        (rules("minimumScore: 101"), "from 0 to 100"),
        (rules("blockOn: [critical]"), "needs keys with values"),
        ("validationRules:\n  blockOn:\n", "write `[]`"),
        (rules("gateOn: new, gateOn: all"), "`gateOn` is given twice."),
        (rules("ignore: [{reason: Why not}]"), "would ignore everything"),
        (rules("ignore: [{selector: 'img:first-child'}]"), "only about an element and its ancestors"),
        (rules("ignore: [{selector: 'img['}]"), "is not a CSS selector"),
        (rules("modules: {a: {standard: ada}}"), "`standard` is not a key here."),
        ("validationRules:\n\tgateOn: new", "line 2: This is not valid YAML"),
        ("[" * 5000, "nested too deeply"),
        (b"# caf\xe9\n", "not text in UTF-8"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(SettingError, match=r"^policy") as refusal:
        read_layer(text, "policy")
    assert message in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    assert read_layer(TEXT.replace("\n", "\r\n").encode(encoding), "policy") == read_layer(TEXT, "policy")


def test_off_is_a_word():
    assert read_layer(rules("fixes: {label: off}"), "policy").fixes == {"label": "off"}


def test_tenant_project_environment_and_module_refine_each_other_in_that_order():
    tenant = (
        "minimumScore: 10, exclude: [a], environments: {live: {minimumScore: 30}}, modules: {ui: {minimumScore: 40}}"
    )
    layers = [read_layer(rules(tenant), "tenant"), read_layer(rules("minimumScore: 20, exclude: [b]"), "project")]

    scores = [
        Policy(layers[:count], environment).rules_for(path).minimum_score.score
        for count, environment, path in [(1, "", "x"), (2, "", "x"), (2, "live", "x"), (2, "live", "ui/x")]
    ]

    assert scores == [10, 20, 30, 40]
    assert Policy(layers).rules.exclude == ["a", "b"]


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.text(" \n:-[]{},&*!?'\"\\#a0\0", max_size=4))
def test_a_damaged_policy_is_refused_or_usable(start, length, inserted):
    with suppress(SettingError):
        layer = read_layer(TEXT[:start] + inserted + TEXT[start + length :], "policy")
        assert Policy([layer], "production").rules_for("checkout/a.html").gate_on in ("all", "new")


def test_a_reason_takes_any_emoji_but_nothing_that_reorders_text():
    def read(reason):
        return read_layer(rules(f'ignore: [{{rule: label, reason: "{reason}"}}]'), "policy")

    read("\U0001f469\u200d\U0001f4bb \U0001f3f4\U000e0067\U000e0062\U000e007f \U0001fae8")
    with pytest.raises(SettingError, match="control character"):
        read("a\u202eb")
