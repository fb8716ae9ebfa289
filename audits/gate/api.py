"""What the Gate page shows: the baseline and the branches."""

from datetime import datetime

from django.http import HttpResponse
from ninja import Field, Query, Schema

from audits.gate.baselines.debt import accept_as_debt
from audits.gate.baselines.pinning import pin_baseline, pinned_run
from audits.shared.api import finished_run_of
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.api.schemas import Input, Note
from studio.projects.scopes import Scope

router = Routes("audits_routes_gate", tags=["policy"])


class BaselineIn(Input):
    traceId: str
    run: int


class BaselineOut(Schema):
    targetBranch: str
    traceId: str | None = Field(description="With `run`: the pinned run, which counts in place of the branch.")
    run: int | None


class AcceptanceIn(Input):
    reason: Note


class AcceptedOut(Schema):
    accepted: int


class BranchOut(Schema):
    name: str
    traceId: str | None
    run: int | None
    updatedAt: datetime


@router.get("/baseline", response=BaselineOut)
def read_baseline(request: TokenRequest) -> BaselineOut:
    """What the project's runs are compared with."""
    run = pinned_run(request.auth.project)
    return BaselineOut(
        targetBranch=request.auth.project.target_branch,
        traceId=run.trace.trace_id if run else None,
        run=run.number if run else None,
    )


@router.put("/baseline", response=BaselineOut, auth=needs(Scope.APPROVE))
def pin_run(request: TokenRequest, given: BaselineIn) -> BaselineOut:
    """Compare with one finished run from now on."""
    pin_baseline(request.auth.actor, request.auth.project, finished_run_of(request, given.traceId, given.run))
    return read_baseline(request)


@router.delete("/baseline", response=BaselineOut, auth=needs(Scope.APPROVE))
def unpin_run(request: TokenRequest) -> BaselineOut:
    """Compare with the target branch again."""
    pin_baseline(request.auth.actor, request.auth.project, None)
    return read_baseline(request)


@router.post("/baseline/accept", response=AcceptedOut, auth=needs(Scope.APPROVE))
def accept_findings(request: TokenRequest, given: AcceptanceIn) -> AcceptedOut:
    """Accept the findings that the target branch gained after its first audit, so that `gateOn: new` forgives them."""
    return AcceptedOut(accepted=accept_as_debt(request.auth.actor, request.auth.project, given.reason))


@router.get("/branches", response=list[BranchOut])
def list_branches(request: TokenRequest, response: HttpResponse, window: Query[Window]) -> list[BranchOut]:
    """The branches that runs were sent for, each with its latest run."""
    branches = request.auth.project.branches.exclude(name="").select_related("latest_run__trace").order_by("name")
    return [
        BranchOut(
            name=it.name,
            traceId=it.latest_run.trace.trace_id if it.latest_run else None,
            run=it.latest_run.number if it.latest_run else None,
            updatedAt=it.updated_at,
        )
        for it in paged(request, response, branches, window)
    ]
