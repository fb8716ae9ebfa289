from datetime import timedelta

from django.utils import timezone

from audits.gate.overrides.deciding import expire_overrides, revoke
from audits.integrations.models import Delivery, Posting
from audits.models import Branch, Override, Run, Scope, Trace
from audits.runs.cancel import cancel
from audits.runs.submit import retry
from studio.files.blobs import store_blobs
from tests.support.forges.base import Reply
from tests.support.forges.fixtures import audit_quickly, do_due, settle
from tests.support.overrides import ask
from tests.support.samples import CLEAN

BAD, GOOD = {"a.html": "<input id=x>"}, {"a.html": CLEAN}


def test_a_barrier_fails_and_its_mending_passes_in_the_same_comment(forge, signed_in_as):
    pull = forge.open_pull(BAD, title="Add a form")
    settle()
    trace, first = Trace.objects.get(), pull.head
    assert [it["state"] for it in forge.statuses] == ["pending", forge.failing]
    status = forge.status_of(first)
    assert (status["context"], status["description"]) == ("a11y-studio/shop", "Blocked. 1 critical finding.")
    assert (status["target_url"], trace.title) == (f"http://testserver{trace.get_absolute_url()}", "Add a form")
    (key,) = pull.comments
    assert "`a.html`" in forge.comments_on(pull)[0]

    forge.update_pull(pull, GOOD)
    settle()
    assert (forge.state_of(pull), forge.status_of(first)["state"]) == ("success", forge.failing)
    assert (list(pull.comments), "Accessibility: passed" in forge.comments_on(pull)[0]) == ([key], True)
    events = trace.timeline.events.filter(name__in=["PullRequestCreated", "ComponentUpdated"]).order_by("pk")
    assert [(it.name, it.data["pullRequest"]) for it in events] == [("PullRequestCreated", 1), ("ComponentUpdated", 1)]
    assert f'href="{events[0].data["pullRequestUrl"]}"' in signed_in_as("viewer").get(trace.get_absolute_url()).text


def test_an_override_passes_it_until_it_is_revoked_or_expires(github, people):
    pull, owner, states = github.open_pull(BAD), people["product_owner"], []

    def note():
        settle()
        states.append((github.state_of(pull), github.comments_on(pull)[0].split("\n")[2].split()[-1]))

    note()
    run = Run.objects.get()
    ask(people["developer"], run)
    note()
    revoke(owner, Override.objects.get(), "Not yet")
    granted = ask(owner, run)
    note()
    revoke(owner, granted, "It was a mistake")
    note()
    ask(owner, run)
    note()
    Override.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    expire_overrides()
    note()
    blocked, overridden = (github.failing, "blocked"), ("success", "overridden")
    assert states == [blocked, blocked, overridden, blocked, overridden, blocked]


def test_a_change_with_no_relevant_file_passes_without_a_comment(github):
    github.commit("main", BAD)
    pull = github.open_pull({"README.md": "New", "server.js": "listen(80)"})
    settle()
    assert (github.state_of(pull), pull.comments, Run.objects.count()) == ("success", {}, 0)
    assert "reaches no page" in github.status_of(pull.head)["description"]


def test_a_late_pass_of_an_old_commit_does_not_speak_for_the_new_one(github):
    pull = github.open_pull(GOOD)
    old = pull.head
    do_due(Delivery)
    github.update_pull(pull, BAD)
    do_due(Delivery)
    slow, fast = Run.objects.order_by("number")
    for run in (fast, slow):
        audit_quickly(run)
        do_due(Posting)
    assert (github.state_of(pull), github.status_of(old)["state"]) == (github.failing, "success")
    assert f"blocked\n\nCommit {pull.head[:7]}" in github.comments_on(pull)[0]


def test_a_webhook_that_comes_out_of_order_changes_nothing(github):
    pull = github.open_pull(GOOD)
    stale = github.pull_event(pull, "synchronize")
    github.update_pull(pull, BAD)
    settle()
    github.deliver(stale)
    settle()
    assert (Run.objects.get().commit, {it["commit"] for it in github.statuses}) == (pull.head, {pull.head})


def test_an_api_that_lags_behind_its_webhook_is_asked_again(github):
    pull = github.open_pull(GOOD)
    settle()
    github.go_wrong("GET .*/pulls/1", Reply(200, github.pull_event(pull, "opened")[1]["pull_request"]), times=2)
    github.update_pull(pull, BAD)
    settle()
    assert github.state_of(pull) == "failure"


def test_a_push_during_the_fetch_leaves_no_commit_pending(github):
    pull = github.open_pull(GOOD)
    old = pull.head
    github.go_wrong("git/trees", Reply(502))
    do_due(Delivery)
    do_due(Posting)
    assert github.state_of(pull) == "pending"
    github.update_pull(pull, BAD)
    settle()
    assert (github.status_of(old)["state"], github.state_of(pull), Run.objects.count()) == ("error", "failure", 1)


def test_a_fork_s_main_neither_sets_the_baseline_nor_weakens_its_gate(forge, project):
    forge.push(GOOD)
    settle()
    weakening = {"a11y-studio.yaml": "validationRules: {blockOn: []}", ".gitignore": "b.html"}
    pulls = [forge.open_pull({"b.html": "<input id=x>"} | weakening, "main", is_fork=it) for it in (True, False)]
    settle()
    assert [forge.state_of(it) for it in pulls] == [forge.failing] * 2
    assert [it.path for it in Branch.objects.get(name="main").files.all()] == ["a.html"]
    assert not project.settings_files.exists()
    assert "counts once it is on main" in forge.comments_on(pulls[0])[0]


def test_pushes_keep_the_baseline_and_the_settings_current(gitlab, project):
    gitlab.push(BAD | {"gone.html": CLEAN, "a11y-studio.yaml": "validationRules: {gateOn: new}"})
    settle()
    pull = gitlab.open_pull({"a.html": "<p>New</p><input id=x>"})
    settle()
    assert gitlab.state_of(pull) == "success"
    gitlab.push({"a11y-studio.yaml": None, "gone.html": None})
    gitlab.deliver(gitlab.push_event("main"))
    settle()
    assert [it.path for it in Branch.objects.get(name="main").files.all()] == ["a.html"]
    assert (project.settings_files.count(), Run.objects.filter(branch="main").count()) == (0, 2)


def test_the_same_commit_offered_to_another_branch_has_a_status_of_its_own(github):
    pull = github.open_pull(BAD)
    github.branches["side"] = pull.head
    twin = github.open_pull({}, base="side")
    twin.head = pull.head
    settle()
    latest = {it["context"]: it["state"] for it in github.statuses}
    assert latest == {"a11y-studio/shop": "failure", "a11y-studio/shop (side)": "success"}


def test_an_override_in_one_pull_request_does_not_pass_another_with_the_same_commit(forge, people):
    pull = forge.open_pull(BAD)
    settle()
    ask(people["product_owner"], Run.objects.get(), scope=Scope.TRACE)
    settle()
    twin = forge.open_pull({}, branch="copy")
    twin.head, posted = pull.head, len(forge.statuses)
    settle()
    assert {it["state"] for it in forge.statuses[posted:]} == {"pending", forge.failing}
    assert "has the same commit" in forge.comments_on(pull)[0]

    for closed, expected in ((pull, forge.failing), (twin, "success")):
        pull.is_open, twin.is_open = pull is not closed, twin is not closed
        for it in (pull, twin):
            forge.deliver(forge.pull_event(it, "reopened" if it.is_open else "closed"))
        settle()
        assert forge.state_of(pull) == expected


def test_repaired_or_uploaded_files_do_not_pass_the_commit(github, people, project, queue):
    pull = github.open_pull(BAD)
    settle()
    trace = Trace.objects.get()
    retry(people["developer"], trace, {"a.html": store_blobs(project.tenant, [CLEAN.encode()])[0]})
    queue(GOOD, trace_id=trace.trace_id, commit=pull.head)
    settle()
    assert [it.status for it in trace.runs.order_by("number")] == ["blocked", "passed", "passed"]
    assert github.state_of(pull) == "failure"
    assert github.status_of(pull.head)["target_url"].endswith("/runs/1/")


def test_a_run_that_cannot_finish_is_an_error_until_it_is_retried(gitlab, people):
    pull = gitlab.open_pull(GOOD)
    settle(audit=lambda run: cancel(people["developer"], run))
    assert (gitlab.state_of(pull), "Cancelled" in gitlab.status_of(pull.head)["description"]) == (gitlab.erring, True)
    retry(people["developer"], Trace.objects.get())
    settle()
    assert gitlab.state_of(pull) == "success"


def test_a_closed_pull_request_is_left_alone_until_it_is_reopened(forge, people):
    pull = forge.open_pull(BAD)
    settle()
    pull.is_open = False
    forge.deliver(forge.pull_event(pull, "closed"))
    settle()
    ask(people["product_owner"], Run.objects.get())
    settle()
    assert forge.state_of(pull) == forge.failing
    pull.is_open = True
    forge.deliver(forge.pull_event(pull, "reopened"))
    settle()
    assert forge.state_of(pull) == "success"


def test_gitlab_s_status_goes_to_a_fork_if_it_may_and_never_to_our_main(gitlab):
    gitlab.open_pull(BAD, branch="main", is_fork=True)
    settle()
    assert {(it["project"], it["ref"]) for it in gitlab.statuses} == {(1, "refs/merge-requests/1/head")}
    gitlab.may_write_to_fork, gitlab.statuses = True, []
    gitlab.open_pull(BAD, branch="main", is_fork=True)
    gitlab.go_wrong("repository/tree", Reply(502))
    settle()  # which says "pending" twice, for the fetch and for the audit
    assert [(it["project"], it["state"]) for it in gitlab.statuses] == [(2, "pending"), (2, "failed")]
    assert len(gitlab.calls_to("POST /api/v4/projects/2/")) == 5


def test_a_new_pipeline_on_gitlab_gets_the_failing_status_once(gitlab):
    pull = gitlab.open_pull(BAD)
    settle()
    gitlab.pipelines = [{"id": 9, "sha": pull.head, "ref": "refs/merge-requests/1/head"}]
    for _ in ("running", "failed"):
        gitlab.deliver(gitlab.pipeline_event(gitlab.pipelines[0]))
        gitlab.deliver(gitlab.pipeline_event({"id": 8, "sha": pull.head}, "external"))
        settle()
    assert [(it.get("pipeline_id"), it["state"]) for it in gitlab.statuses[2:]] == [(9, "failed")]


def test_an_older_pipeline_that_refuses_the_status_holds_nothing_up(gitlab):
    pull = gitlab.open_pull(BAD)
    do_due(Delivery)
    audit_quickly(Run.objects.get())
    gitlab.pipelines = [{"id": it, "sha": pull.head, "ref": "refs/merge-requests/1/head"} for it in (8, 9)]
    gitlab.go_wrong("POST .*statuses", lambda: None)
    gitlab.go_wrong("POST .*statuses", Reply(403))
    do_due(Posting)
    assert ([it["pipeline_id"] for it in gitlab.statuses], len(pull.comments)) == ([9], 1)
