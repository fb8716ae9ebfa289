"""Keeps track of a pull request's commits. Every function here takes the project's lock, inside a transaction."""

from typing import Any

from audits.gate.listing import relist
from audits.integrations.forges.base import MergeGroup, Proposal
from audits.integrations.models import POLL, Check, Connection, Delivery, PullRequest, Stage
from audits.integrations.waking import request_posting
from audits.models import Trace
from studio.jobs.models import JobState
from studio.projects.access import lock_project

TITLE_LENGTH = 200


def note_proposal(connection: Connection, proposal: Proposal) -> PullRequest:
    """For what the forge has just said. Fetches of other commits will never end now, so they are given up."""
    request_posting(connection)
    pull, _ = connection.pull_requests.update_or_create(number=proposal.number, defaults=_details(proposal))
    fetching = pull.checks.filter(stage=Stage.FETCHING, is_merge_group=False)
    if proposal.is_open:
        fetching.exclude(commit=proposal.commit, base=proposal.base).update(
            stage=Stage.FAILED, note="A later change took its place."
        )
    else:
        fetching.update(stage=Stage.FAILED, note=f"The {connection.forge_class.noun} was closed first.")
    return pull


def is_dealt_with(pull: PullRequest, proposal: Proposal) -> bool:
    head = pull.head
    if head is None or (head.commit, head.base) != (proposal.commit, proposal.base):
        return False
    return head.stage == Stage.IRRELEVANT or ((run := head.run()) is not None and run.state != JobState.FAILED)


def begin_check(pull: PullRequest, proposal: Proposal) -> Check:
    fields = {"branch": proposal.branch, "fork": proposal.fork, "stage": Stage.FETCHING, "note": ""}
    pull.head, _ = pull.checks.update_or_create(commit=proposal.commit, base=proposal.base, defaults=fields)
    pull.save(update_fields=["head"])
    return pull.head


def begin_group_check(connection: Connection, group: MergeGroup) -> Check:
    """It joins its pull request's trace, so that the same overrides count."""
    request_posting(connection)
    pull, _ = connection.pull_requests.get_or_create(number=group.number)
    fields = {"branch": f"pr-{group.number}:merge-queue", "is_merge_group": True}
    return pull.checks.get_or_create(commit=group.commit, base=group.base, defaults=fields)[0]


def give_up(delivery: Delivery, **_signal: Any) -> None:
    """Makes the failure a status, so that nothing stays pending."""
    connection = delivery.connection
    if delivery.event == POLL:
        return
    lock_project(connection.project)
    failure = {"stage": Stage.FAILED, "note": delivery.error}
    if group := delivery.merge_group:
        check = begin_group_check(connection, group)
        Check.objects.filter(pk=check.pk, stage=Stage.FETCHING).update(**failure)
    if not delivery.number or delivery.is_overtaken:
        return
    fetching = Check.objects.filter(pull_request__connection=connection, stage=Stage.FETCHING, is_merge_group=False)
    fetching.filter(pull_request__number=delivery.number).update(**failure)
    # The forge may never have answered. Then the webhook is all there is, and it is trusted only to fail a commit.
    if (said := delivery.proposal) and said.is_open:
        pull, _ = connection.pull_requests.get_or_create(number=said.number, defaults=_details(said))
        fields = {"branch": said.branch, "fork": said.fork} | failure
        check, _ = pull.checks.get_or_create(commit=said.commit, base=said.base, defaults=fields)
        pull.head, pull.is_open = pull.head or check, True
        pull.save(update_fields=["head", "is_open"])
    relist_pull_request(delivery)
    request_posting(connection)


def relist_pull_request(delivery: Delivery) -> None:
    """Lists show a copy of the gate's answer, which a delivery changes even when it starts no run."""
    group = delivery.merge_group
    if not (number := group.number if group else delivery.number):
        return
    for trace in Trace.objects.filter(pull_request__connection=delivery.connection_id, pull_request__number=number):
        relist(trace)


def _details(proposal: Proposal) -> dict[str, str | bool]:
    title = "".join(it if it.isprintable() else " " for it in proposal.title[:TITLE_LENGTH])
    is_link = proposal.url.startswith(("https://", "http://")) and proposal.url.isprintable()
    return {"title": title, "url": proposal.url if is_link else "", "is_open": proposal.is_open}
