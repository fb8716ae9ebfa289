"""GitHub's merge queue, and GitLab's merged results and merge trains, each wait on a commit of their own."""

import pytest

from audits.gate.overrides.deciding import revoke
from audits.integrations.models import Delivery, Posting
from audits.models import Override, Run, Scope
from tests.support.forges.base import Reply
from tests.support.forges.fixtures import audit_quickly, do_due, poll, settle
from tests.support.overrides import ask
from tests.support.samples import CLEAN

BAD, GOOD = {"a.html": "<input id=x>"}, {"a.html": CLEAN}


def state_in_queue(github, branch):
    return github.status_of(github.branches[branch])["state"]


@pytest.mark.parametrize("told_by", [["group_event"], ["push_event"], ["push_event", "group_event"], []])
def test_a_merge_group_is_audited_once_however_the_studio_hears_of_it(github, told_by):
    pull = github.open_pull(GOOD)
    settle()
    branch = github.enqueue(pull)
    for event in told_by:
        github.deliver(getattr(github, event)(branch))
    settle() if told_by else poll()
    assert state_in_queue(github, branch) == "success"

    github.deliver(github.group_event(branch, "destroyed"))
    poll()
    assert [it.commit for it in Run.objects.order_by("number")] == [pull.head, github.branches[branch]]
    assert {it["context"] for it in github.statuses} == {"a11y-studio/shop"}


def test_changes_that_pass_alone_and_fail_together_leave_the_queue(github):
    pull = github.open_pull({"site.css": "p { color: #ccc }"})
    settle()
    github.commit("main", {"a.html": '<link rel="stylesheet" href="site.css"><input id=x>'})
    branch = github.enqueue(pull)
    github.deliver(github.group_event(branch))
    settle()
    assert (github.state_of(pull), state_in_queue(github, branch)) == ("success", "failure")


def test_an_override_counts_in_the_queue_until_it_is_revoked_and_does_not_block_those_behind(github, people):
    first, second = github.open_pull(BAD), github.open_pull({"b.html": CLEAN}, branch="other")
    settle()
    ask(people["product_owner"], Run.objects.get(commit=first.head), scope=Scope.TRACE)
    ahead = github.enqueue(first)
    behind = github.enqueue(second, behind=ahead)
    poll()
    assert (state_in_queue(github, ahead), state_in_queue(github, behind)) == ("success", "success")

    revoke(people["product_owner"], Override.objects.get(), "It was a mistake")
    settle()
    assert (state_in_queue(github, ahead), "failed in the merge queue" in github.comments_on(first)[0]) == (
        "failure",
        True,
    )


def test_a_merge_group_that_cannot_be_fetched_is_an_error(github):
    pull = github.open_pull(GOOD)
    settle()
    branch = github.enqueue(pull)
    github.go_wrong("git/trees", Reply(403))
    github.deliver(github.group_event(branch))
    settle()
    assert (github.state_of(pull), state_in_queue(github, branch)) == ("success", "error")


@pytest.mark.parametrize("loses_webhooks", [False, True])
@pytest.mark.parametrize("kind", ["head", "merge", "train"])
def test_each_kind_of_pipeline_gets_the_status_before_and_after_the_audit(gitlab, kind, loses_webhooks):
    gitlab.loses_webhooks = loses_webhooks
    pull = gitlab.open_pull(BAD)
    for _ in range(2):
        pipeline = gitlab.start_pipeline(pull, kind)
        poll() if loses_webhooks else settle()
        assert gitlab.state_in(pipeline) == "failed"
    assert all("pipeline_id" in it for it in gitlab.statuses)


@pytest.mark.parametrize("kind", ["merge", "train"])
def test_a_late_pass_never_reaches_the_next_commit_s_pipeline(gitlab, kind):
    pull = gitlab.open_pull(GOOD)
    do_due(Delivery)
    gitlab.loses_webhooks = True
    gitlab.update_pull(pull, BAD)
    pipeline = gitlab.start_pipeline(pull, kind)
    audit_quickly(Run.objects.get())
    do_due(Posting)
    assert gitlab.state_in(pipeline) is None
    poll()
    assert gitlab.state_in(pipeline) == "failed"


def test_a_fork_s_own_merge_request_pipeline_gets_the_status(gitlab):
    gitlab.may_write_to_fork = True
    pull = gitlab.open_pull(BAD, is_fork=True)
    gitlab.fork_pipelines = [{"id": 9, "sha": pull.head, "ref": "refs/merge-requests/1/head"}]
    settle()
    assert gitlab.state_in(gitlab.fork_pipelines[0]) == "failed"
