"""With every webhook lost, polling alone keeps the statuses right."""

from datetime import timedelta

from django.utils import timezone

from audits.integrations.models import Delivery, PullRequest
from audits.integrations.polling import MOST_FOUND, request_polls
from audits.models import Run
from tests.support.forges.base import Reply
from tests.support.forges.fixtures import poll, settle
from tests.support.samples import CLEAN

BAD, GOOD = {"a.html": "<input id=x>"}, {"a.html": CLEAN}
PAGE = "/projects/north/shop/pull-requests/"


def test_opening_pushing_closing_and_the_target_branch_are_all_found(forge):
    forge.loses_webhooks = True
    pull = forge.open_pull(GOOD)
    poll()
    assert forge.state_of(pull) == "success"

    forge.update_pull(pull, BAD)
    poll()
    assert forge.state_of(pull) == forge.failing

    pull.is_open = False
    forge.push(GOOD)
    poll()
    assert not PullRequest.objects.get().is_open
    assert Run.objects.get(branch="main").commit == forge.branches["main"]


def test_a_poll_that_finds_nothing_reads_three_lists_and_leaves_no_trace(forge, signed_in_as):
    forge.push(GOOD)
    forge.open_pull(BAD)
    settle()
    forge.calls.clear()

    for _ in range(4):
        poll()
        request_polls()  # another worker's timer
        settle()

    assert [it.method for it in forge.calls] == ["GET"] * 3 * 4
    page = signed_in_as("viewer").get(PAGE)
    assert (len(page.context["deliveries"]), Delivery.objects.count(), "Last polled" in page.text) == (2, 4, True)


def test_a_backlog_is_worked_off_over_several_polls(github):
    github.loses_webhooks, github.page_size = True, 5
    pulls = [github.open_pull({"notes.txt": "A note"}) for _ in range(MOST_FOUND + 2)]
    for expected in (MOST_FOUND, len(pulls)):
        poll()
        assert sum(github.state_of(it) == "success" for it in pulls) == expected


def test_a_commit_that_could_not_be_read_fails_and_is_tried_again_an_hour_later(github):
    pull = github.open_pull(GOOD)
    settle()
    github.loses_webhooks = True
    github.update_pull(pull, {"b.html": CLEAN})
    github.go_wrong("GET .*pulls/1$", Reply(403))
    poll()
    poll()
    assert github.state_of(pull) == "error"

    Delivery.objects.update(created_at=timezone.now() - timedelta(hours=1))
    poll()
    assert github.state_of(pull) == "success"


def test_a_failed_poll_is_shown_until_one_works(github, signed_in_as):
    github.go_wrong("GET .*pulls$", Reply(502))
    for is_shown in (True, False):
        poll()
        assert ("The last poll failed" in signed_in_as("viewer").get(PAGE).text) == is_shown
