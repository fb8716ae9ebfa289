import io
from datetime import timedelta
from zipfile import ZipFile

import yaml
from django.utils import timezone

from audits.badges.publishing import publish_badge
from audits.gate.overrides.deciding import approve
from audits.gate.overrides.requesting import OverrideRequest, request_override
from audits.gate.standing import gate_of
from audits.models import Override, Trace
from audits.traces.triage.answers import settle
from studio.projects.access import Operator
from tests.support.overrides import ask
from tests.support.results import form

COVERAGE = "Contrast judged in"


def test_an_answer_and_an_expiry_reach_the_branchs_score_everywhere(judged, project, people, signed_in_as, api_for):
    first = judged(form("a.html", "one", kind="needs_review"), branch="main", trace_id="first")
    judged(form("b.html"), branch="main", folders=[])
    badge = publish_badge(people["developer"], project, branch="main").get_absolute_url()
    viewer, api = signed_in_as("viewer"), api_for(project)

    def shown():
        home = viewer.get("/")
        standing, insights = home.context["cards"][0].verdict, api.get("/api/v1/insights").json()
        assert COVERAGE in home.text
        assert (insights["verdict"], insights["overallScore"]["score"]) == (standing.word, standing.score)
        assert f"{standing.word} {standing.score}" in viewer.get(badge).text
        [file] = api.get("/api/v1/traces/first/runs/1/files").json()
        return standing.word, standing.score, file["verdict"], file["score"]

    assert shown() == ("passed", 100, "passed", 100)
    settle(people["developer"], first.findings.get(), False, "It has no name")
    assert shown() == ("blocked", 95, "blocked", 90)
    assert len(api.get("/api/v1/insights/findings").json()) == 1
    ask(people["admin"], first)
    assert shown() == ("passed", 100, "override", 100)
    Override.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert shown() == ("blocked", 95, "blocked", 90)


def test_a_decision_reaches_the_list_entry_of_a_trace_that_renamed_the_file(judged, people):
    original = judged(form("a.html", "one"))
    renamed = judged(form("b.html", "one")).trace
    ask(people["admin"], original)
    assert Trace.objects.get(pk=renamed.pk).status == gate_of(renamed).status == "override"


def test_a_held_trace_reads_as_held_in_lists_and_exports(judged, project, signed_in_as, api_for):
    judged(form("a.html"), trace_id="loop")
    Trace.objects.update(held_because="The fixes went in circles.")
    api = api_for(project)

    assert signed_in_as("viewer").get("/").context["cards"][0].verdict.word == "held"
    assert api.get("/api/v1/traces?status=passed").json() == []
    [trace] = api.get("/api/v1/traces?status=held").json()
    assert (trace["approved"], trace["reason"]) == (False, "The fixes went in circles.")
    assert "Accessibility: blocked" in api.get("/api/v1/traces/loop/runs/1/downloads/report.md").text
    assert api.get("/api/v1/traces/loop/runs/1/downloads/current-report.json").json()["status"] == "blocked"


def test_a_production_trace_keeps_its_environment_and_its_rules(judged, policy):
    policy("environments: {production: {blockOn: [{severity: moderate}]}}")
    judged(form("a.html", "one", severity="moderate"), trace_id="v2", environment="Production")
    again = judged(form("a.html", "one", severity="moderate"), trace_id="v2")
    assert (again.environment, again.status) == ("Production", "blocked")


def test_a_lift_ends_in_lists_when_its_environment_becomes_production(judged, project, people):
    ask(people["admin"], judged(form("a.html", "one"), environment="live"), scope="gate")
    project.production_environments = "live"
    project.save(update_fields=["production_environments"])
    assert Trace.objects.get().status == "blocked"


def test_a_file_that_could_not_be_audited_can_be_overridden_until_it_changes(judged, project, people, signed_in_as):
    def unread(content):
        return form("a.astro", content=content, status="failed", error="Astro is not read.")

    run, other = judged(unread("1")), judged(unread("1"))
    address = f"{run.get_absolute_url()}files/{run.files.get().pk}/override/"
    developer = signed_in_as("developer")
    assert address in developer.get(run.trace.get_absolute_url()).text
    developer.post(address, {"ground": "risk", "reason": "Checked by hand", "scope": "file"})
    assert not gate_of(run.trace).approved

    approve(people["product_owner"], Override.objects.get())
    assert gate_of(run.trace).reason == "Overrides cover 1 file that could not be audited."
    assert Trace.objects.get(pk=other.trace_id).status == "override"
    assert records_of(developer, run)[0]["reviewedBy"] == "product_owner"
    assert gate_of(judged(unread("2")).trace).status == "incomplete"


def test_overriding_all_that_blocks_takes_in_unread_files(judged, people):
    run = judged(form("a.html", "one"), form("b.pdf", status="partial", error="Too long."))
    assert ask(people["admin"], run, scope="trace").subject.endswith("(1 finding and 1 file that could not be audited)")
    assert gate_of(run.trace).approved


def test_the_first_of_two_approvers_does_not_replace_the_requester(judged, project, people, signed_in_as):
    project.tenant.is_regulated = True
    project.tenant.save()
    run = judged(form("a.html", "one"))
    asked = request_override(Operator.AT_CONSOLE, run, OverrideRequest("Soon", risk_accepted=True), run.findings.get())
    requester, first = asked.requester, signed_in_as("product_owner")

    first.post(f"{asked.get_absolute_url()}approve/")
    assert first.post(f"{asked.get_absolute_url()}approve/").status_code == 403
    assert not gate_of(run.trace).approved
    approve(people["admin"], asked)

    history = first.get(asked.get_absolute_url()).text
    for line in (f"Requested by {requester}", "First approval by product_owner", "Approved by admin"):
        assert line in history
    [record] = records_of(first, run)
    assert [record[key] for key in ("overrideBy", "firstApprovedBy", "reviewedBy")] == [
        requester,
        "product_owner",
        "admin",
    ]


def records_of(client, run):
    artifacts = ZipFile(io.BytesIO(client.get(f"{run.get_absolute_url()}downloads/artifacts.zip").content))
    [name] = [it for it in artifacts.namelist() if it.endswith("ApprovalRecords.yaml")]
    return yaml.safe_load(artifacts.read(name))["overrides"]


def test_an_unread_file_leaves_no_grade_and_its_override_is_told_once(judged, project, people, signed_in_as):
    run = judged(form("a.html"), form("b.odt", status="failed", error="It is not read."))
    badge = publish_badge(people["developer"], project, trace=run.trace).get_absolute_url()
    viewer, url = signed_in_as("viewer"), run.trace.get_absolute_url()

    page = viewer.get(url).text
    assert ("for 1 of 2 files" in page, page.count("never passes")) == (True, 1)
    assert "grade" not in viewer.get("/").text + viewer.get("/traces/").text
    assert "incomplete 100" not in viewer.get(badge).text

    ask(people["admin"], run, scope="trace")
    page = viewer.get(url).text
    assert "Overrides cover 1 file that could not be audited." in page
    assert [words for words in ("Apart from that", "request an override") if words in page] == []
