import pytest

from audits.models import Run
from audits.releases.declaring import hashes_of
from audits.repairs.models import FixPlan
from studio.timeline.models import Event
from tests.support.api import send
from tests.support.results import form

AUDIT = {"traceId": "pr-1", "template": {"path": "a.html", "content": "<p>Hello</p>"}}


def told():
    return list(Event.objects.exclude(actor_name__in=["", "an operator"]).values_list("name", flat=True))


@pytest.mark.parametrize(
    "name", ["PullRequestCreated", "ComponentGenerated", "ComponentUpdated", "ManualValidationRequested"]
)
def test_an_event_with_a_template_queues_a_run_under_its_own_name(api, name):
    assert send(api, f"events/{name}", AUDIT).json()["state"] == "queued"
    assert [it["name"] for it in api.get("/api/v1/traces/pr-1/timeline").json()] == [name]


def test_a_manual_validation_without_a_template_audits_the_same_files_again(api, judged):
    judged(form("a.html"), trace_id="pr-1")
    address = "events/ManualValidationRequested"

    assert send(api, address, {"traceId": "pr-1", "quick": True}).status_code == 400
    assert send(api, address, {"traceId": "pr-1"}).json()["run"] == 2
    assert send(api, address, {"traceId": "pr-1"}).status_code == 409
    assert (told(), Run.objects.count()) == (["ManualValidationRequested"], 2)


def test_a_plan_is_accepted_when_it_is_clear_which(api, judged):
    run = judged(form("a.html", "port"), form("b.html", "pier"), trace_id="pr-1")
    for number, name in enumerate("ab", start=1):
        FixPlan.objects.create(trace=run.trace, run=run, number=number, path=f"{name}.html", module_id=name, tasks=[])

    assert "Several" in send(api, "events/FixPlanAccepted", {"traceId": "pr-1"}).json()["detail"]
    accepted = send(api, "events/FixPlanAccepted", {"traceId": "pr-1", "moduleId": "b"}).json()
    assert (accepted["plan"], accepted["state"], told()) == (2, "accepted", ["FixPlanAccepted"])


def test_a_release_intent_is_judged_by_the_run_of_its_files(api, judged):
    run = judged(form("a.html", "port"), trace_id="pr-1")

    answer = send(api, "events/ReleaseIntentDeclared", {"version": "1", "files": hashes_of(run)}).json()

    assert (answer["status"], told()) == ("blocked", ["ReleaseIntentDeclared"])
    assert api.get("/api/v1/releases").json() == [answer]
    assert send(api, "traces/pr-1/runs/1/release", {"version": "1"}).json() == answer
