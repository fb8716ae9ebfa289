from typing import Annotated, Literal

from ninja import Field, Schema
from ninja.errors import HttpError

from audits.gate.policies.editing import save_policy, try_policy
from audits.gate.policy_sources import kept_sources
from audits.shared.api import RUN, answering_bad_settings, run_of
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.routing import Routes
from studio.api.schemas import Input
from studio.projects.access import require_admin
from studio.projects.models import Project, Tenant
from studio.projects.scopes import Scope

router = Routes("audits_routes_policy", tags=["policy"])
Level = Literal["project", "tenant"]


class PolicyOut(Schema):
    text: str = Field(description="In YAML.")


class TrialIn(Input):
    text: str
    """In YAML."""


class PolicyIn(TrialIn):
    basedOn: str | None = None
    """The text that you last read. If the policy is no longer that, nothing is saved."""
    why: Annotated[str, Field(max_length=500)] = ""


class TrialOut(Schema):
    project: str
    traceId: str
    before: str
    after: str
    reasons: list[str]
    needsNewAudit: bool


class PolicySourceOut(Schema):
    name: str
    text: str


@router.get("/policy", response=PolicyOut)
def read_policy(request: TokenRequest, level: Level = "project") -> PolicyOut:
    """The project's policy in Settings, or its tenant's."""
    return PolicyOut(text=_owner(request, level).policy)


@router.put("/policy", response=PolicyOut, auth=needs(Scope.ADMIN))
def replace_policy(request: TokenRequest, given: PolicyIn, level: Level = "project") -> PolicyOut:
    """Save a policy. It judges the runs that start from now on. The tenant's takes an admin of the tenant."""
    owner = _owner(request, level)
    require_admin(request.auth.actor, owner)
    if given.basedOn is not None and owner.policy not in (given.basedOn, given.text):
        raise HttpError(409, "The policy has changed since you read it. Read it again.")
    with answering_bad_settings():
        save_policy(request.auth.actor, owner, given.text, owner.policy, given.why)
    return PolicyOut(text=given.text)


@router.post("/policy/trial", response=list[TrialOut], auth=needs(Scope.ADMIN))
def try_out_policy(request: TokenRequest, given: TrialIn, level: Level = "project") -> list[TrialOut]:
    """What the ten latest traces would get under a policy. It saves nothing."""
    with answering_bad_settings():
        trials = try_policy(request.auth.actor, _owner(request, level), given.text)
    return [
        TrialOut(
            project=it.trace.project.slug,
            traceId=it.trace.trace_id,
            before=it.before,
            after=it.after,
            reasons=it.report.reasons,
            needsNewAudit=it.needs_new_audit,
        )
        for it in trials
    ]


@router.get(f"{RUN}/policy", response=list[PolicySourceOut])
def read_policy_of_run(request: TokenRequest, trace_id: str, number: int) -> list[PolicySourceOut]:
    """The texts that a run is judged by. Each refines those before it."""
    return [PolicySourceOut(name=it.name, text=it.text) for it in kept_sources(run_of(request, trace_id, number))]


def _owner(request: TokenRequest, level: Level) -> Project | Tenant:
    return request.auth.project.tenant if level == "tenant" else request.auth.project
