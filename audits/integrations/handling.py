"""What a worker does with a delivery. A webhook is only a hint: the forge is asked how things stand now."""

from typing import Any

from django.db.models import F

from audits.analysis.coverage import CHANGED_SUBMODULE
from audits.analysis.gate import unseen_submodules
from audits.engine.errors import AuditError
from audits.integrations.checks import begin_check, begin_group_check, is_dealt_with, note_proposal, relist_pull_request
from audits.integrations.fetching.selection import Selection, select_files
from audits.integrations.forges.base import Forge, MergeGroup, Proposal
from audits.integrations.forges.errors import ForgeError, RateLimited, Refused, Unavailable
from audits.integrations.models import POLL, TARGET_BRANCH, Check, Connection, Delivery, PullRequest, Stage
from audits.integrations.pacing import delay_after, pause_left
from audits.integrations.polling import poll
from audits.integrations.waking import request_posting
from audits.runs.request import RunRequest
from audits.runs.submit import Prepared, enqueue, prepare
from audits.shared.rows import storable
from studio.files.errors import UploadRefused
from studio.jobs.lease import Lease
from studio.jobs.models import JobState
from studio.phrases import counted
from studio.projects.access import Operator, lock_project

MAX_TRIES = 8
MAX_RATE_LIMITED_TRIES = 24
TRIES_WHILE_CATCHING_UP = 3  # a forge's API can lag behind its own webhook


class _Overtaken(Exception):
    pass


def handle(lease: Lease[Delivery]) -> None:
    delivery, connection = lease.job, lease.job.connection
    if delivery.restarted_commit:
        _post_again(lease)
        return
    try:
        _stop_if_overtaken(delivery)
        if pause := pause_left(connection):
            with lease.retrying_later(pause, error="It waits for the rate limit to reset."):
                return
        with connection.forge() as forge:
            if delivery.event == POLL:
                poll(connection, forge)
                _finish(lease, "")
            elif group := delivery.merge_group:
                _audit_merge_group(lease, forge, group)
            elif delivery.number == TARGET_BRANCH:
                _audit_target(lease, forge)
            else:
                _audit_pull_request(lease, forge)
    except _Overtaken:
        _finish(lease, "A later delivery took over.")
    except ForgeError as error:
        is_poll_over = delivery.event == POLL and not isinstance(error, RateLimited)  # the next one is the retry
        if is_poll_over or not _is_worth_another_try(error, delivery.tries + 1):
            lease.fail(storable(str(error)))
            return
        with lease.retrying_later(
            delay_after(error, connection, delivery.tries), tries=F("tries") + 1, error=str(error)
        ):
            return
    except (AuditError, UploadRefused) as error:
        lease.fail(storable(str(error)))


def _is_worth_another_try(error: ForgeError, tries: int) -> bool:
    if isinstance(error, Refused):
        return error.status == 404 and tries < TRIES_WHILE_CATCHING_UP
    return tries < (MAX_RATE_LIMITED_TRIES if isinstance(error, RateLimited) else MAX_TRIES)


def _post_again(lease: Lease[Delivery]) -> None:
    """Only GitLab's latest pipeline decides a merge, so running a new one would otherwise get round the gate."""
    connection, commit = lease.job.connection, lease.job.restarted_commit
    with lease.finishing(outcome=f"Any status of commit {commit[:7]} goes to its new pipeline too."):
        request_posting(connection)
        Check.objects.filter(pull_request__connection=connection, commit=commit).update(restarts=F("restarts") + 1)


def _audit_target(lease: Lease[Delivery], forge: Forge) -> None:
    """The whole branch each time, so that no missed webhook leaves the baseline or the settings behind."""
    delivery, connection = lease.job, lease.job.connection
    branch = connection.project.target_branch
    commit = forge.head_of(branch)
    last = connection.deliveries.filter(number=TARGET_BRANCH).exclude(run=None).order_by("pk").last()
    run = last.run if last and not delivery.is_forced else None
    if run and (run.branch, run.commit) == (branch, commit) and run.state != JobState.FAILED:
        _finish(lease, f"Commit {commit[:7]} was sent to audit already.")
        return
    selection = select_files(connection, forge, branch, commit, None)
    if not selection.targets:
        _finish(lease, f"{branch} holds no page, template or document.")
        return
    title = f"{branch[:180]} at {commit[:7]}"
    request = RunRequest(trace_id=f"push-{commit[:12]}", title=title, branch=branch, commit=commit, folders=["."])
    _send(lease, request, _prepare(connection, selection, request), "ComponentUpdated")


def _audit_pull_request(lease: Lease[Delivery], forge: Forge) -> None:
    delivery, connection = lease.job, lease.job.connection
    proposal = _current(delivery, forge)
    with lease.writing():
        lock_project(connection.project)
        _stop_if_overtaken(delivery)
        pull = note_proposal(connection, proposal)
        if not proposal.is_open:
            _finish(lease, f"The {forge.noun} is closed.")
            relist_pull_request(delivery)
            return
        if not delivery.is_forced and is_dealt_with(pull, proposal):
            _finish(lease, f"Commit {proposal.commit[:7]} was checked already.")
            relist_pull_request(delivery)
            return
        check = begin_check(pull, proposal)
        relist_pull_request(delivery)
    since = forge.merge_base(forge.head_of(proposal.base), proposal.commit)
    _audit_change(lease, forge, check, _branch_name(connection, proposal), since)


def _audit_merge_group(lease: Lease[Delivery], forge: Forge, group: MergeGroup) -> None:
    """Two changes that each pass can fail together, so the queue's own commit is audited."""
    with lease.writing():
        check = begin_group_check(lease.job.connection, group)
        if not check.is_merge_group:
            _finish(lease, f"Commit {check} was checked already.")
            return
    _audit_change(lease, forge, check, check.branch, group.parent)


def _audit_change(lease: Lease[Delivery], forge: Forge, check: Check, branch: str, since: str) -> None:
    delivery, connection, pull = lease.job, lease.job.connection, check.pull_request
    selection = select_files(connection, forge, branch, check.commit, since)
    request = RunRequest(trace_id=pull.trace_name, title=pull.title, branch=branch, commit=check.commit)
    submodules = storable(selection.submodules)
    skipped = {f"{path}/": CHANGED_SUBMODULE for path in submodules}
    prepared = _prepare(connection, selection, request, skipped=skipped) if selection.targets else None
    with lease.writing():
        lock_project(connection.project)
        _stop_if_overtaken(delivery)
        checks = Check.objects.filter(pk=check.pk)
        if prepared is None:
            checks.update(stage=Stage.IRRELEVANT, note=unseen_submodules(submodules) if submodules else "")
            where = " outside submodules" if submodules else ""
            _finish(lease, f"Commit {check} reaches no page, template or document{where}.")
        else:
            event = "ComponentUpdated" if pull.trace_id else "PullRequestCreated"
            _send(lease, request, prepared, event, pullRequest=pull.number, pullRequestUrl=pull.url)
            checks.update(stage=Stage.SENT, note="", sent_at=prepared.run.sent_at)
            PullRequest.objects.filter(pk=pull.pk).update(trace=prepared.run.trace)
        relist_pull_request(delivery)
        request_posting(connection)


def _current(delivery: Delivery, forge: Forge) -> Proposal:
    proposal, said = forge.proposal(delivery.number or 0), delivery.proposal
    is_other = said and (said.commit, said.base, said.is_open) != (proposal.commit, proposal.base, proposal.is_open)
    if is_other and delivery.tries < TRIES_WHILE_CATCHING_UP:
        raise Unavailable(f"{forge.name} does not yet show what its webhook said.")
    return proposal


def _branch_name(connection: Connection, proposal: Proposal) -> str:
    """No branch has a colon in its name, so a pull request can never speak for the target branch, or for another's."""
    is_own = proposal.fork is None and proposal.branch != connection.project.target_branch
    return proposal.branch if is_own else f"pr-{proposal.number}:{proposal.branch}"[:255]


def _prepare(connection: Connection, selection: Selection, request: RunRequest, **run_fields: Any) -> Prepared:
    request.paths, request.unreadable = selection.targets, selection.unreadable
    return prepare(Operator.AT_CONSOLE, connection.project, selection.files, request, **run_fields)


def _send(lease: Lease[Delivery], request: RunRequest, prepared: Prepared, event: str, **data: str | int) -> None:
    """The run and the delivery's end are one transaction, so a crash never makes two runs."""
    connection = lease.job.connection
    with lease.writing():
        lock_project(connection.project)
        _stop_if_overtaken(lease.job)
        run = enqueue(connection.project, prepared, request)
        run.studio_view = connection.studio_url + run.trace.get_absolute_url()
        run.trace.runs.filter(pk=run.pk).update(studio_view=run.studio_view)
        sent = f"{counted(run.files_total, 'file')} of commit {run.commit[:7]}"
        run.record(event, f"Fetched {sent} from {connection.forge_class.name}, as run {run.number}.", None, **data)
        with lease.finishing(outcome=f"Sent {sent} to audit.", error="", run=run):
            return


def _stop_if_overtaken(delivery: Delivery) -> None:
    if delivery.is_overtaken:
        raise _Overtaken


def _finish(lease: Lease[Delivery], outcome: str) -> None:
    with lease.finishing(outcome=outcome, error=""):
        return
