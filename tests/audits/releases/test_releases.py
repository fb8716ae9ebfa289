import io
import zipfile

import pytest

from audits.engine.findings import NotChecked
from audits.models import Release, Run, Trace
from audits.releases.declaring import hashes_of
from audits.runs.submit import retry
from studio.jobs.lease import Lease
from tests.support.overrides import ask
from tests.support.policies import rules
from tests.support.results import file, form
from tests.support.runs import finish

GOOD, BAD = form("a.html"), form("a.html", "x")


@pytest.fixture
def declare(api_for, project):
    api = api_for(project)

    def declare_release(files, **intent):
        body = {"version": "1.0", "files": hashes_of(files) if isinstance(files, Run) else files} | intent
        answer = api.post("/api/v1/releases", body, content_type="application/json").json()
        return answer.get("detail") or (answer["status"], answer["approved"])

    return declare_release


def test_only_exactly_the_audited_files_are_approved_and_archived(judged, declare):
    hashes = hashes_of(judged(GOOD, form("b.html"), trace_id="pr-1"))
    for other in ({"a.html": hashes["a.html"]}, hashes | {"c.html": "0" * 64}, hashes | {"b.html": "0" * 64}):
        assert declare(other) == ("pending", False)

    assert declare(hashes) == declare(hashes) == ("approved", True)

    names = zipfile.ZipFile(io.BytesIO(Release.objects.get(state="approved").archive.read())).namelist()
    assert {"pr-1/report.json", "pr-1/accessibility/a/ApprovalRecords.yaml"} <= set(names)


def test_a_pass_under_an_older_policy_approves_nothing(judged, declare, project):
    run = judged(GOOD)
    project.policy = rules("minimumScore: 95")
    project.save()

    assert declare(run) == ("pending", False)


def test_a_file_that_was_sent_but_not_audited_is_not_approved(judged, declare):
    run = judged(GOOD, beside={"b.html": "<input>"}, paths=["a.html"])
    assert declare(dict(run.inputs.values_list("path", "blob__sha256"))) == ("pending", False)


@pytest.mark.parametrize(
    ("beside", "outcome"),
    [
        ({"b.html": "<input>", ".gitignore": "b.html"}, ("incomplete", False)),
        ({"dist/b.html": "<input>"}, ("incomplete", False)),
        ({"dist/old.html": "<input>"}, ("approved", True)),
        ({"dist/site.css": "p {}", "nginx.conf.j2": "listen 80;"}, ("approved", True)),
    ],
)
def test_a_page_that_the_run_passed_over_is_not_approved(judged, declare, project, beside, outcome):
    project.policy = rules("exclude: [old.html]")
    project.save()
    run = judged(GOOD, beside=beside)
    assert declare(dict(run.inputs.values_list("path", "blob__sha256"))) == outcome


def test_leaving_out_the_stylesheet_does_not_free_a_blocked_release(judged, declare):
    run = judged(BAD, beside={"site.css": "p {color: #eee}"})
    assert declare(run) == ("blocked", False)

    judged(file(digest=BAD.digest, not_checked=[NotChecked(check="contrast", reason="No site.css")]))
    assert declare(run) == ("blocked", False)
    assert "checked less" in Release.objects.get().reason

    judged(file(digest=BAD.digest), beside={"site.css": "p {color: #111}"})
    assert declare(run) == ("approved", True)


def test_a_pending_release_follows_its_run(queue, declare):
    passing, failing = queue({"a.html": "<p>1</p>"}), queue({"a.html": "<p>2</p>"})
    assert declare(passing) == declare(failing, environment="test") == ("pending", False)

    finish(passing, GOOD)
    Lease.claim(Run, failing.pk).fail("The browser is missing.")

    assert [it.state for it in Release.objects.order_by("pk")] == ["approved", "incomplete"]


def test_a_blocked_production_release_escalates_once_and_an_override_frees_it(
    judged, declare, people, mail, signed_in_as
):
    people["product_owner"].email = "po@example.com"
    people["product_owner"].save()
    run = judged(BAD)
    assert declare(run, environment="staging") == declare(run) == declare(run) == ("blocked", False)

    assert [name for name, user in people.items() for _ in user.notices.all()] == ["product_owner", "admin"]
    assert [it.to for it in mail] == [["po@example.com"]]
    assert "Release 1.0 to production cannot go" in signed_in_as("admin").get("/").text

    ask(people["admin"], run)
    assert set(Release.objects.values_list("state", flat=True)) == {"approved"}


def test_a_lifted_gate_approves_neither_production_nor_the_incomplete(judged, declare, people):
    blocked, incomplete = judged(BAD), judged(file(path="b.html", status="failed"))
    for run in (blocked, incomplete):
        ask(people["admin"], run, scope="gate")

    assert declare(blocked) == ("blocked", False)
    assert declare(blocked, environment="staging") == ("approved", True)
    assert declare(incomplete, environment="staging") == ("incomplete", False)


def test_a_quick_held_or_laxer_run_approves_nothing(judged, declare, project):
    assert declare(judged(GOOD, quick=True)) == ("pending", False)
    held = judged(form("b.html"))
    Trace.objects.update(held_because="Repairs went round in a loop.")
    assert declare(held) == ("blocked", False)

    project.policy = rules("environments: {staging: {blockOn: []}}")
    project.save()
    assert declare(judged(BAD, environment="staging")) == ("pending", False)


def test_a_partial_file_needs_a_sign_off(judged, declare, signed_in_as):
    run = judged(form("a.html", status="partial"))
    assert declare(run) == ("unsigned", False)
    owner, address = signed_in_as("product_owner"), f"{Release.objects.get().get_absolute_url()}sign-off/"

    assert "has changed since" in owner.post(address, {"note": "Read it", "run": run.pk + 1}).text
    owner.post(address, {"note": "Read it", "run": run.pk})

    assert declare(run) == ("approved", True)


def test_a_project_that_does_not_require_it_only_records(declare, project):
    project.a11y_required = False
    project.save()
    assert declare({"a.html": "0" * 64}) == ("exempt", True)


@pytest.mark.parametrize("files", [{}, {"a.html": "abc"}, {"../a.html": "0" * 64}, {"a": "0" * 64, "./a": "1" * 64}])
def test_a_bad_intent_is_refused(declare, files):
    assert isinstance(declare(files), str)
    assert not Release.objects.exists()


@pytest.mark.parametrize(("text", "severity"), [("gateOn: new", "critical"), ("", "moderate")])
def test_a_retry_on_the_target_branch_does_not_forgive_what_blocked_it(
    judged, declare, project, people, text, severity
):
    project.policy = rules(text)
    project.save()
    broken = form("a.html", "x", severity=severity)
    run = [judged(it, branch="main") for it in (broken, GOOD, broken)][-1]
    assert declare(run) == ("blocked", False)

    for _ in range(2):
        assert finish(retry(people["developer"], run.trace), broken).status == "blocked"
    assert declare(run) == ("blocked", False)


def test_a_pending_release_leads_to_its_trace_and_an_approved_one_waits_on_nobody(judged, declare, signed_in_as):
    quick, owner = judged(GOOD, quick=True), signed_in_as("product_owner")
    declare(quick, version="0.9")
    assert quick.get_absolute_url() in owner.get(Release.objects.get().get_absolute_url()).text

    declare(judged(BAD, title="Booking page"), environment="production")
    assert "Run 1 of Booking page is blocked" in owner.get("/").context["mine"]["notices"][0].text
    declare(judged(GOOD), environment="production")
    assert not owner.get("/").context["mine"]["notices"]
