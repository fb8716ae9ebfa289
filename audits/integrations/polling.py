"""Finds what a lost webhook would have said. Neither forge sends one again, and GitLab merges without a status."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from audits.integrations.forges.base import Forge, Proposal
from audits.integrations.forges.errors import Refused
from audits.integrations.models import POLL, TARGET_BRANCH, Connection, Delivery
from audits.integrations.receiving import commit_restarted_by, key_of, lock_deliveries, queue_delivery, queue_notice
from studio.jobs.models import JobState

FOUND = "found by polling"
LEAST_INTERVAL = timedelta(seconds=50)  # each worker has a timer of its own
RETRY_AFTER = timedelta(hours=1)
MOST_FOUND = 10  # in one poll, so that a backlog leaves some of the rate limit to new work


def request_polls() -> None:
    for connection in Connection.objects.all():
        with transaction.atomic():
            lock_deliveries(connection)
            polls = connection.deliveries.filter(event=POLL)
            last = polls.order_by("pk").last()
            if last is None or (last.has_ended and timezone.now() - last.created_at >= LEAST_INTERVAL):
                polls.exclude(pk=last.pk if last else 0).delete()
                queue_delivery(connection, None, event=POLL)


def poll(connection: Connection, forge: Forge) -> None:
    """Queues a delivery for each difference between the forge and what the studio knows."""
    listed = {it.number: it for it in forge.open_proposals()}
    newest = connection.deliveries.exclude(number=None).values("number").annotate(last=Max("pk")).values("last")
    latest = {it.number: it for it in connection.deliveries.filter(pk__in=newest).select_related("run")}
    due = ((number, said) for number, said in _differences(connection, listed) if _is_due(latest.get(number), said))
    for number, said in islice(due, MOST_FOUND):
        queue_delivery(connection, number, said, event=FOUND)
    _poll_waiting_commits(connection, forge, {it.commit for it in listed.values()})
    _poll_target(connection, forge, latest.get(TARGET_BRANCH))


def _differences(connection: Connection, listed: dict[int, Proposal]) -> Iterator[tuple[int, Proposal | None]]:
    rows = connection.pull_requests.filter(is_open=True).values_list("number", "head__commit", "head__base")
    known = {number: (commit, base) for number, commit, base in rows}
    yield from ((number, it) for number, it in listed.items() if known.get(number) != (it.commit, it.base))
    yield from ((number, None) for number in known.keys() - listed.keys())


def _is_due(latest: Delivery | None, said: Proposal | None) -> bool:
    """Not while a delivery is under way, nor soon after a poll found the same."""
    if latest is None or not latest.has_ended:
        return latest is None
    is_repeat = latest.event == FOUND and _place(latest.proposal) == _place(said)
    return not is_repeat or timezone.now() - latest.created_at >= RETRY_AFTER


def _place(proposal: Proposal | None) -> tuple[str, str] | None:
    return (proposal.commit, proposal.base) if proposal else None


def _poll_target(connection: Connection, forge: Forge, latest: Delivery | None) -> None:
    branch = connection.project.target_branch
    commit = forge.head_of(branch)
    key = f"head {commit}"
    if latest and (not latest.has_ended or (latest.run and (latest.run.branch, latest.run.commit) == (branch, commit))):
        return
    if latest is None or latest.key != key or (latest.state == JobState.FAILED and _is_due(latest, None)):
        queue_delivery(connection, TARGET_BRANCH, event=FOUND, key=key)


def _poll_waiting_commits(connection: Connection, forge: Forge, open_commits: set[str]) -> None:
    with suppress(Refused):  # pipelines can be turned off
        notices = {key_of(it.key): it for it in forge.waiting_commits()}
        seen = set(connection.deliveries.filter(key__in=notices).values_list("key", flat=True))
        for key, notice in notices.items():
            if key not in seen and (notice.merge_group or commit_restarted_by(connection, notice) in open_commits):
                queue_notice(connection, notice, key=key, event=FOUND)
