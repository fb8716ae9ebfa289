import io

import pytest
import yaml

from audits.repairs.artifacts import plan_yaml
from audits.repairs.errors import Refused
from audits.repairs.planning.plans import answer_plan
from audits.repairs.reviewing.resending import send_component
from audits.repairs.steps import Task, steps_for
from tests.audits.repairs.samples import FAINT, MENDED, UNFIXABLE, events, repaired
from tests.support.results import finding


def test_steps_begin_with_what_blocks_and_put_structure_before_looks():
    def task(rule_id, criterion, blocks, line):
        found = finding(rule_id=rule_id, wcag=[criterion], line=line, location=f"line {line}")
        return Task(finding=found, instruction=f"Mend {rule_id}", blocks=blocks)

    steps = steps_for(
        [
            task("list", "1.3.1", False, 1),
            task("color-contrast", "1.4.3", True, 2),
            task("label", "4.1.2", True, 9),
            task("label", "4.1.2", True, 3),
            task("click-without-keyboard", "2.1.1", True, 4),
        ]
    )
    assert [step.rule_id for step in steps] == ["click-without-keyboard", "label", "color-contrast", "list"]
    assert steps[1].places == ["line 3", "line 9"]


def test_fe_support_edits_nothing_and_plans_every_finding(reviewed):
    review = reviewed({"form.html": FAINT + '<input name="port">\n<select name="boat"></select>'}, "fe-support")

    plan = yaml.safe_load(plan_yaml(review.run.trace.fix_plans.get()))
    assert repaired(review) == {}
    assert (plan["moduleId"], plan["state"], plan["recommendedTemplate"]) == ("form", "issued", "Labelled form")
    assert [step["ruleId"] for step in plan["steps"]] == ["label", "select-name", "color-contrast"]
    assert len(plan["violations"]) == 3
    assert not review.run.trace.requires_override, "each finding has a fix, should someone want it"


def test_a_plan_is_resolved_only_by_a_version_without_its_findings(reviewed, work, settle, developer):
    trace = reviewed({"weeks.html": UNFIXABLE, "other.html": MENDED}, "auto").run.trace
    plan = trace.fix_plans.get()
    answer_plan(developer, plan, accept=True)

    def state_after(content):
        run = work(send_component(developer, plan, io.BytesIO(content)))
        assert run.files.count() == 2
        if run.violations:
            settle(run)
        return trace.fix_plans.latest("number").state

    assert state_after(b"\0\0 not text") == "accepted"
    assert state_after(UNFIXABLE.replace("<div", '<div id="renamed"').encode()) == "issued"
    assert state_after(MENDED.encode()) == "resolved"
    assert trace.fix_plans.count() == 1
    assert {"FixPlanIssued", "FixPlanAccepted", "ComponentGenerated", "FixPlanResolved"} <= set(events(trace))
    with pytest.raises(Refused, match="resolved already"):
        answer_plan(developer, plan, accept=False, note="Too late")


def test_a_plan_outlives_a_run_that_leaves_its_file_out_and_is_not_reissued_once_rejected(reviewed, audited, developer):
    trace = reviewed({"weeks.html": UNFIXABLE}, trace_id="pr-1").run.trace
    audited({"other.html": MENDED}, trace_id="pr-1")
    plan = trace.fix_plans.get()
    assert plan.state == "issued"

    with pytest.raises(Refused, match="Say why"):
        answer_plan(developer, plan, accept=False)
    with pytest.raises(Refused, match="empty"):
        send_component(developer, plan, io.BytesIO(b""))
    audited({"other.html": MENDED}, trace_id="pr-1", remove=["weeks.html"])
    assert trace.fix_plans.get().state == "issued"
    with pytest.raises(Refused, match="not among the files of run 3"):
        send_component(developer, plan, io.BytesIO(MENDED.encode()))
    answer_plan(developer, plan, accept=False, note="A vendor owns it")
    reviewed({"weeks.html": UNFIXABLE}, trace_id="pr-1")
    assert [plan.state for plan in trace.fix_plans.all()] == ["rejected"]


def test_a_plan_is_not_resolved_by_losing_the_stylesheet_or_by_another_file(reviewed, audited, developer):
    link, text = '<link rel="stylesheet" href="site.css">', "<p class=quiet>The last boat leaves the pier at ten</p>"
    other = "<p>Our office opens on weekdays</p>"
    files = {"times.html": link + text, "site.css": ".quiet { color: #bbb; background: #fff }"}
    trace = reviewed(files, "fe-support", trace_id="times").run.trace

    def state_after(files, violations=0, **request):
        assert audited(files, trace_id="times", **request).violations == violations
        return trace.fix_plans.get().state

    with pytest.raises(Refused, match="does not look like a version of"):
        send_component(developer, trace.fix_plans.get(), io.BytesIO(other.encode()))
    assert state_after({"times.html": link + text}, violations=1, remove=["site.css"]) == "issued"
    assert state_after({"times.html": text}) == "issued"
    assert state_after({"times.html": link + other, "site.css": ".quiet { color: #444 }"}) == "issued"
    assert state_after({"times.html": link + text}) == "resolved"
