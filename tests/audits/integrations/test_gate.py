"""A pull request's trace, and all that reads its gate, answer as the newest commit's status does."""

from datetime import timedelta

import pytest
from django.utils import timezone

from audits.integrations.chores import look_after_connections
from audits.integrations.models import Delivery
from audits.models import Trace
from tests.support.forges.base import Reply
from tests.support.forges.fixtures import do_due, settle
from tests.support.samples import CLEAN

BAD, GOOD = {"a.html": "<input id=x>"}, {"a.html": CLEAN}
BADGES = ("May merge", "Merge waits", "Blocks merge")


@pytest.fixture
def answers(project, api_for, signed_in_as):
    """The gate's status and approval, which the commit's own gate must share, and the badge on the trace's page."""
    api, viewer = api_for(project), signed_in_as("viewer")

    def answers(commit):
        trace = Trace.objects.get()
        gate, of_commit = (
            api.get(f"/api/v1/traces/{trace.trace_id}/gate{it}").json() for it in ("", f"?commit={commit}")
        )
        assert gate == of_commit
        assert [it["status"] for it in api.get("/api/v1/traces").json()] == [gate["a11yStatus"]]
        page = viewer.get(trace.get_absolute_url()).text
        return gate["a11yStatus"], gate["approved"], *(it for it in BADGES if it in page)

    return answers


def test_an_earlier_pass_ends_as_soon_as_a_webhook_tells_of_a_new_commit(github, answers, signed_in_as):
    pull = github.open_pull(GOOD)
    settle()
    assert answers(pull.head) == ("passed", True, "May merge")
    viewer, address = signed_in_as("viewer"), Trace.objects.get().get_absolute_url()
    shown = viewer.get(address).context["version"]

    github.go_wrong("git/trees", Reply(502), times=8)
    github.update_pull(pull, BAD)
    assert answers(pull.head) == ("pending", False, "Merge waits")
    assert "Merge waits" in viewer.get(f"{address}live/", {"shown": shown}).text
    do_due(Delivery)
    assert answers(pull.head) == ("pending", False, "Merge waits")
    settle()
    assert answers(pull.head) == ("incomplete", False, "Blocks merge")


def test_a_commit_that_the_forge_never_confirmed_fails_everywhere(github, answers, project, api_for):
    pull = github.open_pull(GOOD)
    settle()
    github.go_wrong("GET .*pulls/1$", Reply(500), times=8)
    github.update_pull(pull, BAD)
    settle()
    Delivery.objects.update(created_at=timezone.now() - timedelta(days=31))
    look_after_connections()

    assert answers(pull.head) == ("incomplete", False, "Blocks merge")
    assert f"incomplete\n\nCommit {pull.head[:7]}" in github.comments_on(pull)[0]
    [listed] = api_for(project).get("/api/v1/repository/pull-requests").json()
    assert (listed["commit"], listed["state"]) == (pull.head, "error")


def test_taking_the_last_relevant_file_out_passes_unless_the_trace_is_held(github, answers):
    pull = github.open_pull(BAD)
    settle()
    github.update_pull(pull, {"a.html": None})
    settle()
    assert (github.state_of(pull), "reaches no page" in github.comments_on(pull)[0]) == ("success", True)
    assert answers(pull.head) == ("passed", True, "May merge")

    Trace.objects.update(held_because="The same findings came back.")
    look_after_connections()
    settle()
    assert (github.state_of(pull), *answers(pull.head)) == ("failure", "passed", False, "Blocks merge")


def test_files_sent_in_a_commit_s_name_do_not_open_its_gate(github, answers, queue, project, api_for):
    pull = github.open_pull(BAD)
    settle()
    trace = Trace.objects.get()
    queue(GOOD, trace_id=trace.trace_id, commit=pull.head)
    settle()
    assert answers(pull.head) == ("blocked", False, "Blocks merge")
    for commit in (pull.head, "abc1234"):
        assert api_for(project).get(f"/api/v1/traces/{trace.trace_id}/terms?commit={commit}").json()["run"] == 1
