"""A request that brings its template as text."""

import pytest

from audits.engine.findings import NotChecked
from audits.models import Run
from audits.repairs.reviewing.engine import repairers
from tests.audits.repairs.samples import FAINT, SAFE
from tests.audits.repairs.working import settle_review
from tests.support.api import personal, send
from tests.support.policies import rules
from tests.support.results import form
from tests.support.runs import finish

RUN = "/api/v1/traces/pr-1/runs/1"
TEMPLATE = {"path": "a.html", "content": SAFE}
YAML = """
traceId: pr-1
tenantId: north
moduleId: Booking
environment: staging
uiType: Blazor
quick: true
template:
  path: ui/Form.razor
  content: |
    <label>Port</label>
    <input id="port" @bind="Port">
options:
  autoFix: true
"""


@pytest.fixture(scope="module", autouse=True)
def _close_the_repairers():
    yield
    repairers.close()


@pytest.fixture
def artifacts(api, work):
    def of_the_latest_run():
        run = work(Run.objects.latest("pk"))
        settle_review(run)
        address = f"/api/v1/traces/{run.trace.trace_id}/runs/{run.number}/artifacts"
        return {it["path"].split("/")[-1]: api.get(f"{address}/{it['path']}").text for it in api.get(address).json()}

    return of_the_latest_run


def test_yaml_is_audited_and_repaired_under_its_own_module_id(api, artifacts, gate):
    assert api.post("/api/v1/audits", YAML, content_type="application/yaml").status_code == 202
    files = artifacts()

    assert files["AccessibleComponent.razor"] == '<label for="port">Port</label>\n<input id="port" @bind="Port">\n'
    assert '"moduleId": "Booking"' in files["a11y-score.json"]
    assert (gate(), api.get("/api/v1/traces/pr-1").json()["environment"]) == ("blocked", "staging")


def test_without_an_enhanced_variant_only_the_diff_is_written_even_on_a_retry(api, artifacts):
    options = {"autoFix": True, "writeEnhancedVariant": False}
    send(api, "audits", {"traceId": "pr-1", "quick": True, "template": TEMPLATE, "options": options})
    finish(Run.objects.get(), form("a.html"))
    send(api, "traces/pr-1/retry")
    files = artifacts()

    assert 'for="port"' in files["accessibility-enhancement-diff.md"]
    assert "AccessibleComponent.html" not in files


@pytest.mark.parametrize("uses_them", [True, False])
def test_contrast_fixes_use_the_projects_tokens_unless_told_not_to(api, artifacts, people, project, uses_them):
    send(personal(people["admin"], project), "design-tokens", {"designTokens": '{"slate": "#4a4a5b"}'}, "put")
    options = {"autoFix": True, "useSharedTokens": uses_them}
    send(api, "audits", {"quick": True, "template": TEMPLATE | {"content": FAINT}, "options": options})

    repaired = artifacts()["AccessibleComponent.html"]

    assert ("#bbbbbb" in repaired, "#4a4a5b" in repaired) == (False, uses_them)


@pytest.mark.parametrize(
    ("mode", "options", "modes"),
    [
        (None, {}, ("verifier", "")),
        (None, {"autoFix": False}, ("verifier", "")),
        ("implementer", {}, ("implementer", "auto")),
        ("implementer", {"autoFix": False}, ("implementer", "suggest-only")),
        (None, {"autoFix": True, "collaborationMode": "FE-support"}, ("implementer", "fe-support")),
        (None, {"collaborationMode": "suggest-only"}, ("implementer", "suggest-only")),
    ],
)
def test_the_options_choose_how_fixes_are_made(api, mode, options, modes):
    send(api, "audits", {"mode": mode, "options": options, "template": TEMPLATE})

    assert Run.objects.values_list("mode", "fix_mode").get() == modes


def test_a_template_without_a_path_is_named_by_its_module_and_audited_alone(api):
    send(api, "audits", {"moduleId": "ui/Form", "uiType": "vue", "template": {"content": ""}, "files": {"b.vue": ""}})

    run = Run.objects.get()
    assert dict(run.inputs.values_list("path", "is_target")) == {"ui/Form.vue": True, "b.vue": False}
    assert not run.covers_all_files


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tenantId": "south"}, "tenantId"),
        ({"mode": "verifier", "options": {"autoFix": True}}, "verifier makes no fixes"),
        ({"options": {"autoFix": False, "collaborationMode": "auto"}}, "forbids"),
        ({"options": {"autofix": True}}, "autofix"),
        ({"template": {"content": ""}}, "give its path"),
        ({"template": {"path": "../a.html", "content": ""}}, "outside"),
        ({"moduleId": "../a"}, "outside"),
        ({"moduleId": "a", "template": [TEMPLATE, TEMPLATE | {"path": "b.html"}]}, "several"),
        ({"files": {"a.html": "<p>Other</p>"}}, "clashes"),
        ({"traceId": "pr-1\n"}, "traceId"),
    ],
)
def test_a_request_that_cannot_be_obeyed_makes_no_run(api, fields, cause):
    response = send(api, "audits", {"template": TEMPLATE} | fields)

    assert (response.status_code, cause in response.json()["detail"]) == (400, True)
    assert not Run.objects.exists()


def test_previous_violations_are_accounted_for_but_excuse_nothing(api, gate, project):
    project.policy = rules("gateOn: new")
    project.save()
    result = form("a.html", "port", not_checked=[NotChecked(check="contrast", reason="No styles")])
    previous = [
        {"ruleId": "label", "fingerprint": result.violations[0].fingerprint, "message": "As a report has it"},
        {"ruleId": "label", "fingerprint": form("a.html", "pier").violations[0].fingerprint},
        *({"ruleId": rule} for rule in ("label", "image-alt", "color-contrast", "no-such-rule")),
        {"ruleId": "image-alt", "path": "unsent.html"},
    ]
    send(api, "audits", {"traceId": "pr-1", "template": TEMPLATE, "previousViolations": previous})
    finish(Run.objects.get(), result)

    fates = [it["now"] for it in api.get(f"{RUN}/previous-violations").json()]
    assert fates == ["persistent", "fixed", "persistent", "fixed", "unknown", "unknown", "unknown"]
    assert gate() == "blocked"


def test_the_list_of_files_names_components_that_were_not_followed(api, judged):
    unchecked = NotChecked(check="components", reason="Not followed", opaque_components={"Chart": 2})
    judged(form("a.html", not_checked=[unchecked]), trace_id="pr-1")

    [file] = api.get(f"{RUN}/files").json()

    assert file["notChecked"][0]["opaqueComponents"] == {"Chart": 2}
