"""Makes the forge show how each pull request stands now. It compares, so doing it twice posts nothing twice."""

import hashlib

import msgspec
from django.db.models import F, Q

from audits.integrations.comment import comment_for, marker_of
from audits.integrations.forges.base import Forge
from audits.integrations.forges.errors import ForgeError, RateLimited, Refused, Unavailable
from audits.integrations.models import Check, Connection, Posting, PullRequest, Stage
from audits.integrations.pacing import delay_after, pause_left
from audits.integrations.verdicts import Verdict, status_for, verdict_on
from audits.integrations.waking import request_posting
from studio.jobs.lease import Lease
from studio.projects.access import lock_project

OUTAGES_IN_ONE_PASS = 3


def post_verdicts(lease: Lease[Posting]) -> None:
    connection = lease.job.connection
    if pause := pause_left(connection):
        with lease.retrying_later(pause):
            return
    Connection.objects.filter(pk=connection.pk).update(needs_posting=False)
    try:
        with connection.forge() as forge:
            _post_all(lease, forge)
    except Unavailable as error:  # never given up: a status that is out of date may be a pass
        with lease.retrying_later(delay_after(error, connection, lease.job.tries), tries=F("tries") + 1):
            return
    except Refused as error:
        connection.pull_requests.filter(is_open=True).update(problem=str(error))
    with lease.finishing():
        lock_project(connection.project)
        if Connection.objects.filter(pk=connection.pk, needs_posting=True).exists():
            request_posting(connection)


def _post_all(lease: Lease[Posting], forge: Forge) -> None:
    """One pull request's trouble does not hold up the others."""
    outages = []
    pulls = lease.job.connection.pull_requests.filter(Q(is_open=True) | Q(checks__is_settled=False)).distinct()
    for key in list(pulls.order_by("-pk").values_list("pk", flat=True)):
        # Read only now, since a newer commit may have come while the others were posted.
        if (pull := pulls.filter(pk=key).first()) is None:
            continue
        problem = ""
        try:
            _post_for(lease, forge, pull)
        except ForgeError as error:
            problem = str(error)
            outages += [error] if isinstance(error, Unavailable) else []
        if problem != pull.problem:
            PullRequest.objects.filter(pk=pull.pk).update(problem=problem)
        if outages and (isinstance(outages[-1], RateLimited) or len(outages) == OUTAGES_IN_ONE_PASS):
            break
    if outages:
        raise outages[-1]


def _post_for(lease: Lease[Posting], forge: Forge, pull: PullRequest) -> None:
    """An old commit's result goes to that commit's status, and never to the comment."""
    queued = pull.queued_check() if pull.is_open else None
    checks = pull.checks.filter(Q(pk__in=[pull.head_id, queued and queued.pk]) | Q(is_settled=False))
    for check in sorted(checks, key=lambda it: it.pk != pull.head_id):
        verdict = verdict_on(check)
        try:
            _post_status(lease, forge, check, verdict)
        except Refused:
            if check.pk == pull.head_id and pull.is_open:
                raise
            # Nothing waits for this status, and its commit may be gone.
            Check.objects.filter(pk=check.pk).update(is_settled=True)
        if check.pk == pull.head_id and pull.is_open and (newest := pull.newest_check()):
            if newest != check:
                check, verdict = newest, verdict_on(newest)
            _post_comment(lease, forge, check, verdict)


def _post_status(lease: Lease[Posting], forge: Forge, check: Check, verdict: Verdict) -> None:
    status, row = status_for(check, verdict), Check.objects.filter(pk=check.pk)
    wanted = msgspec.to_builtins(status) | {"restarts": check.restarts}
    if check.posted == wanted:
        return
    with lease.writing():  # after a crash or a lost answer, nobody knows which status the forge has
        row.update(posted=None, is_settled=False)
        for twin in check.twins().exclude(posted=None):
            if twin.posted != wanted | {"restarts": twin.restarts}:
                check.twins().filter(pk=twin.pk).update(posted=None)
    forge.post_status(check.as_proposal(), status)
    row.update(posted=wanted, is_settled=status.state != "pending")


def _post_comment(lease: Lease[Posting], forge: Forge, check: Check, verdict: Verdict) -> None:
    pull, body = check.pull_request, comment_for(check, verdict)
    digest, row = hashlib.sha256(body.encode()).hexdigest(), PullRequest.objects.filter(pk=pull.pk)
    is_worth_starting = verdict.state != "pending" and (check.stage != Stage.IRRELEVANT or bool(check.note))
    if digest == pull.comment_digest or not (is_worth_starting or pull.may_have_comment):
        return
    with lease.writing():
        row.update(comment_digest="", may_have_comment=True)
    comment_id = pull.comment_id or _earlier_comment(forge, pull)
    if comment_id is None or not _edit(forge, pull.number, comment_id, body):
        row.update(comment_id=None)
        comment_id = forge.add_comment(pull.number, body) if is_worth_starting else None
    row.update(comment_id=comment_id, comment_digest=digest, may_have_comment=comment_id is not None)


def _earlier_comment(forge: Forge, pull: PullRequest) -> int | None:
    """One whose id a crash lost. Anybody can type the marker, so the author must be the token's own."""
    marked = [it for it in forge.comments(pull.number) if it.body.startswith(marker_of(pull))]
    own_id = forge.own_id() if marked else None
    return next((it.id for it in marked if it.author == own_id), None)


def _edit(forge: Forge, number: int, comment_id: int, body: str) -> bool:
    """False if someone deleted it, or it is an earlier token's."""
    try:
        forge.edit_comment(number, comment_id, body)
    except Refused as refusal:
        if refusal.status not in (403, 404):
            raise
        return False
    return True
