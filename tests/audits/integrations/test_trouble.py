"""A forge that is down, refuses, limits or misleads, and a worker that dies."""

import time
from unittest.mock import patch

import pytest
from django.utils import timezone

from audits.gate.overrides.deciding import revoke
from audits.integrations.chores import look_after_connections
from audits.integrations.forges.github import GitHub
from audits.integrations.models import Connection, Delivery, Posting, PullRequest
from audits.models import Run
from studio.jobs.child import ChildCrashed
from tests.support.forges.base import Reply
from tests.support.forges.fixtures import do_due, settle, skip_the_wait
from tests.support.forges.github import FakeGitHub
from tests.support.overrides import ask
from tests.support.samples import CLEAN

BAD, GOOD = {"a.html": "<input id=x>"}, {"a.html": CLEAN}
LONG_REFUSAL = Reply(403, {"message": "Not accessible 🔒" + "!" * 300})


def test_a_short_outage_only_delays_the_verdict(gitlab):
    gitlab.go_wrong("tree", Reply(503, b"<html>"), times=2)
    gitlab.go_wrong("POST .*statuses", Reply(409, {"message": "Another update is in progress"}), times=12)
    pull = gitlab.open_pull(BAD)
    settle()
    assert (gitlab.state_of(pull), Run.objects.count(), PullRequest.objects.get().problem) == (gitlab.failing, 1, "")


@pytest.mark.parametrize(
    ("forge", "where", "reply", "cause"),
    [
        ("github", "GET .*pulls/1$", Reply(500), "answered 500"),
        ("github", "tree", LONG_REFUSAL, "answered 403 (Not accessible"),
        ("gitlab", "tree", LONG_REFUSAL, "answered 403 (Not accessible"),
        ("gitlab", "tree", Reply(200, b"<html>Sign in</html>"), "did not answer as"),
        ("github", "blobs", Reply(200, b"Other bytes"), "not the file that the commit holds"),
    ],
    indirect=["forge"],
)
def test_a_failure_to_fetch_ends_as_an_error_with_its_cause(forge, where, reply, cause):
    forge.go_wrong(where, reply, times=20)
    pull = forge.open_pull(GOOD)
    settle()
    assert (forge.state_of(pull), Delivery.objects.get().state) == (forge.erring, "failed")
    assert cause in forge.status_of(pull.head)["description"]


def test_a_policy_with_a_mistake_is_an_error_before_it_is_merged(github):
    pull = github.open_pull({"a11y-studio.yaml": "validationRules: {blokOn: []}"})
    settle()
    assert (github.state_of(pull), "blokOn" in github.comments_on(pull)[0]) == ("error", True)


def test_a_reader_that_keeps_crashing_is_an_error(github):
    pull = github.open_pull(GOOD)
    with patch("audits.integrations.fetching.checkout.readers.call", side_effect=ChildCrashed("It stopped.")):
        settle()
    assert github.status_of(pull.head)["description"] == "Incomplete. It stopped. Gave up after 3 attempts."


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (429, lambda: {"Retry-After": 900}, 900),
        (403, lambda: {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 1800}, 1800),
        (429, lambda: {"RateLimit-Remaining": 0, "RateLimit-Reset": int(time.time()) + 600}, 600),
        (403, dict, 60),
    ],
)
def test_a_rate_limit_pauses_all_calls_and_loses_no_download(github, status, headers, seconds):
    github.go_wrong("blobs", lambda: None)
    github.go_wrong("blobs", Reply(status, {"message": "You have exceeded a rate limit"}, headers()))
    pull = github.open_pull(BAD | {"b.html": CLEAN})
    do_due(Delivery)
    for until in (Connection.objects.get().paused_until, Delivery.objects.get().not_before):
        assert (until - timezone.now()).total_seconds() == pytest.approx(seconds, abs=30)
    asked = len(github.calls)
    github.push({"README.md": "New"})
    do_due(Delivery)
    do_due(Posting)
    assert len(github.calls) == asked
    settle()
    assert (github.state_of(pull), len(github.calls_to("blobs"))) == ("failure", 3)


def test_a_status_whose_answer_was_lost_is_still_taken_back(github, people):
    pull = github.open_pull(BAD)
    settle()
    override, post_status = ask(people["product_owner"], Run.objects.get()), GitHub.post_status

    def post_and_die(*arguments):
        post_status(*arguments)
        raise ChildCrashed

    with patch.object(GitHub, "post_status", post_and_die):
        do_due(Posting)
    assert github.state_of(pull) == "success"
    revoke(people["product_owner"], override, "No")
    settle()
    assert github.state_of(pull) == "failure"


def test_a_revocation_during_a_posting_is_posted_next(github, people):
    pull = github.open_pull(BAD)
    settle()
    override = ask(people["product_owner"], Run.objects.get())
    with patch.object(GitHub, "edit_comment", lambda *_: revoke(people["product_owner"], override, "No")):
        do_due(Posting)
    assert github.state_of(pull) == "success"
    do_due(Posting)
    assert github.state_of(pull) == "failure"


def test_a_crash_while_the_run_is_queued_makes_one_run(github):
    pull = github.open_pull(BAD)
    with patch("audits.integrations.handling.request_posting", side_effect=ChildCrashed):
        do_due(Delivery)
    assert not Run.objects.exists()
    settle()
    assert (Run.objects.count(), github.state_of(pull)) == (1, "failure")


def test_a_refused_status_is_shown_holds_up_no_other_and_is_tried_again(github, signed_in_as):
    first, second = github.open_pull(BAD), github.open_pull(GOOD, "other")
    github.go_wrong(f"statuses/{second.head}", Reply(403, {"message": "Resource not accessible"}), times=9)
    settle()
    assert (github.state_of(first), github.state_of(second)) == ("failure", None)
    assert "Resource not accessible" in signed_in_as("viewer").get(Connection.objects.get().get_absolute_url()).text
    github.mishaps.clear()
    look_after_connections()
    settle()
    assert github.state_of(second) == "success"


@pytest.mark.parametrize("is_allowed", [False, True])
def test_the_token_never_follows_a_redirect_or_a_page_to_another_origin(github, settings, is_allowed):
    with FakeGitHub() as elsewhere:
        settings.GIT_ORIGINS = [github.origin, *[elsewhere.origin] * is_allowed]
        github.go_wrong("git/trees", Reply(302, b"", {"Location": f"{elsewhere.api_url}/user"}))
        github.go_wrong("GET .*comments", Reply(200, [], {"Link": f'<{elsewhere.api_url}/user>; rel="next"'}))
        pull = github.open_pull(GOOD)
        settle()
        assert [it.headers["Authorization"] for it in elsewhere.calls] == [None, None] * is_allowed
    assert github.state_of(pull) == "error"


def test_a_host_that_is_no_longer_allowed_is_not_reached(github, settings):
    settings.GIT_ORIGINS = []
    github.calls.clear()
    github.open_pull(GOOD)
    skip_the_wait()
    settle()
    assert (github.calls, "A11Y_STUDIO_GIT_ORIGINS" in Delivery.objects.get().error) == ([], True)


def test_a_run_that_is_queued_during_a_posting_is_pending_and_no_error(github):
    first, second = github.open_pull(BAD), github.open_pull(GOOD, "other")
    github.go_wrong("git/trees", Reply(502), times=2)
    do_due(Delivery)
    skip_the_wait()
    with patch.object(GitHub, "post_status", autospec=True, side_effect=lambda *_: do_due(Delivery)) as post_status:
        do_due(Posting)
    posted = [(call.args[1].commit, call.args[2].description) for call in post_status.call_args_list]
    assert posted == [
        (second.head, "Auditing. The studio is fetching the files."),
        (first.head, "Auditing. The studio is auditing the files."),
    ]
