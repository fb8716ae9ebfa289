"""A project's repository and its pull requests, and the terms that a trace is judged on."""

from datetime import datetime
from typing import Literal

import msgspec
from django.http import HttpResponse
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError

from audits.integrations import connecting
from audits.integrations.models import Connection, Delivery, PullRequest
from audits.integrations.terms import NotJudged, run_for, terms_of
from audits.integrations.verdicts import verdict_on
from audits.shared.api import trace_of
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.describing import gives
from studio.api.paging import Window, paged
from studio.projects.access import require_admin
from studio.projects.scopes import Scope

router = Router(tags=["integrations"])


class RepositoryTokenIn(Schema):
    token: str


class RepositoryIn(RepositoryTokenIn):
    service: Literal["github", "gitlab"]
    apiUrl: str = Field("", description="Empty for github.com or gitlab.com.")
    repository: str = Field(description="Like owner/name.")


class RepositoryOut(Schema):
    service: str
    apiUrl: str
    repository: str
    statusName: str
    webhookUrl: str
    webhookSecret: str | None = Field(description="Only in the answer that makes it.")


class RepositoryTestOut(Schema):
    detail: str


class RepositoryCheckIn(Schema):
    number: int | None = Field(None, ge=1, lt=2**31, description="A pull request's. Without it, the target branch.")


class RepositoryDeliveryOut(Schema):
    id: int
    event: str
    pullRequest: int | None
    state: str
    outcome: str
    traceId: str | None
    receivedAt: datetime


class PullRequestOut(Schema):
    number: int
    title: str
    url: str
    open: bool
    commit: str
    traceId: str | None
    state: str
    reason: str
    problem: str | None


@router.post("/repository", response={201: RepositoryOut}, auth=needs(Scope.ADMIN))
def connect_repository(request: TokenRequest, body: RepositoryIn) -> Status[RepositoryOut]:
    """Connect a repository on GitHub or GitLab. The connection is tested first."""
    secret = connecting.connect(
        request.auth.actor,
        request.auth.project,
        service=body.service,
        api_url=body.apiUrl,
        repository=body.repository,
        token=body.token,
        studio_url=request.build_absolute_uri("/"),
    )
    return Status(201, _repository_out(_connection(request), secret))


@router.get("/repository", response=RepositoryOut, auth=needs(Scope.ADMIN))
def show_repository(request: TokenRequest) -> RepositoryOut:
    """The connected repository."""
    require_admin(request.auth.actor, request.auth.project)
    return _repository_out(_connection(request))


@router.delete("/repository", response={204: None}, auth=needs(Scope.ADMIN))
def disconnect_repository(request: TokenRequest) -> Status[None]:
    """Disconnect the repository. Its traces stay."""
    connecting.disconnect(request.auth.actor, _connection(request))
    return Status(204, None)


@router.post("/repository/test", response=RepositoryTestOut, auth=needs(Scope.ADMIN))
def try_repository(request: TokenRequest) -> RepositoryTestOut:
    """Whether the access token can read the repository. If not, a 400 says why."""
    return RepositoryTestOut(detail=connecting.try_connection(request.auth.actor, _connection(request)))


@router.put("/repository/token", response={204: None}, auth=needs(Scope.ADMIN))
def replace_repository_token(request: TokenRequest, body: RepositoryTokenIn) -> Status[None]:
    """Replace the access token, if the new one works."""
    connecting.replace_token(request.auth.actor, _connection(request), body.token)
    return Status(204, None)


@router.post("/repository/secret", response=RepositoryOut, auth=needs(Scope.ADMIN))
def replace_repository_secret(request: TokenRequest) -> RepositoryOut:
    """Make a new secret for the repository's webhook. The old one stops working."""
    connection = _connection(request)
    return _repository_out(connection, connecting.replace_secret(request.auth.actor, connection))


@router.post("/repository/checks", response={202: RepositoryDeliveryOut}, auth=needs(Scope.AUDIT))
def check_repository(request: TokenRequest, body: RepositoryCheckIn) -> Status[RepositoryDeliveryOut]:
    """Fetch and audit a pull request, or the target branch, afresh."""
    return Status(202, _delivery_out(connecting.check_now(request.auth.actor, _connection(request), body.number)))


@router.get("/repository/deliveries", response=list[RepositoryDeliveryOut])
def repository_deliveries(
    request: TokenRequest, response: HttpResponse, window: Query[Window]
) -> list[RepositoryDeliveryOut]:
    """The webhooks of the last 30 days, or of open pull requests, and what came of each, newest first."""
    deliveries = _connection(request).listed_deliveries().select_related("run__trace")
    return [_delivery_out(it) for it in paged(request, response, deliveries, window)]


@router.get("/repository/pull-requests", response=list[PullRequestOut])
def pull_requests(request: TokenRequest, response: HttpResponse, window: Query[Window]) -> list[PullRequestOut]:
    """The pull requests that the studio has checked and how each stands, newest first."""
    pulls = _connection(request).pull_requests.exclude(head=None).select_related("head", "trace").order_by("-number")
    return [_pull_request_out(it) for it in paged(request, response, pulls, window)]


@router.get("/traces/{trace_id}/terms", openapi_extra=gives("application/json"))
def trace_terms(request: TokenRequest, trace_id: str, commit: str = "", otherFiles: bool = False) -> HttpResponse:
    """The policy, baseline, overrides and settings that judge a trace, as `audit --like` reads them."""
    try:
        terms = terms_of(run_for(trace_of(request, trace_id), commit), otherFiles)
    except NotJudged as error:
        raise HttpError(409, str(error)) from error
    return HttpResponse(msgspec.json.encode(terms), content_type="application/json")


def _connection(request: TokenRequest) -> Connection:
    return connecting.connection_of(request.auth.project)


def _repository_out(connection: Connection, secret: str | None = None) -> RepositoryOut:
    return RepositoryOut(
        service=connection.service,
        apiUrl=connection.api_url,
        repository=connection.repository,
        statusName=connection.status_name,
        webhookUrl=connection.hook_url,
        webhookSecret=secret,
    )


def _delivery_out(delivery: Delivery) -> RepositoryDeliveryOut:
    group = delivery.merge_group
    return RepositoryDeliveryOut(
        id=delivery.pk,
        event=delivery.event,
        pullRequest=group.number if group else delivery.number or None,
        state=delivery.state,
        outcome=delivery.outcome or delivery.error,
        traceId=delivery.run.trace.trace_id if delivery.run else None,
        receivedAt=delivery.created_at,
    )


def _pull_request_out(pull: PullRequest) -> PullRequestOut:
    newest = pull.newest_check()
    assert newest is not None
    verdict = verdict_on(newest)
    return PullRequestOut(
        number=pull.number,
        title=pull.title,
        url=pull.url,
        open=pull.is_open,
        commit=newest.commit,
        traceId=pull.trace.trace_id if pull.trace else None,
        state=verdict.state,
        reason=verdict.reason,
        problem=pull.problem or None,
    )
