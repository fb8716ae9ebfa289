from typing import Any

from django.conf import settings
from django.http import HttpResponse
from ninja import Field, Query, Schema, Status

from audits.repairs import downloads
from audits.repairs.api.common import answering_refusals
from audits.repairs.marks import Marks
from audits.repairs.models import Decision, FixMode, ProposedFix, Review
from audits.repairs.outcome import get_review, verdict_of
from audits.repairs.reviewing import decisions
from audits.repairs.reviewing.decisions import Action
from audits.repairs.reviewing.resending import send_repaired
from audits.repairs.reviewing.start import start_review
from audits.runs.api.pipeline import RunOut, run_out
from audits.shared.api import trace_of
from audits.shared.lookup import get_run
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.describing import gives
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.files.paths import safe_path
from studio.projects.scopes import Scope

router = Routes("audits_repairs_routes_reviews")
REVIEW = "/traces/{trace_id}/runs/{int:number}/review"


class OutcomeOut(Schema):
    status: str
    score: int | None
    coverage: str
    violations: int
    files: list[str]


class ReviewOut(Schema):
    traceId: str
    run: int
    fixMode: str
    state: str = Field(
        description="`verifying`, `failed`, `verified`, or `applied` if a fix could not be compared whole."
    )
    error: str | None
    fixes: int
    outcome: OutcomeOut | None
    studioView: str


class ChoiceOut(Schema):
    value: str
    label: str


class FixOut(Schema):
    number: int
    revision: int
    state: str
    fingerprint: str
    ruleId: str
    path: str
    grade: str
    reason: str
    hunks: list[dict[str, Any]]
    question: str | None
    choices: list[ChoiceOut]
    mayBeOther: bool = Field(description="The choices are only the likely answers.")
    table: list[list[str]] = Field(description="The first rows of the table that it is about.")
    expressionExample: str | None = Field(description="Where an expression of the template may answer.")
    mayBeBlank: bool
    subject: str | None
    answer: str | None
    isExpression: bool
    value: str | None = Field(description="What the fix writes.")
    verified: bool
    notCompared: list[str]
    modelWritten: bool
    otherWays: int
    problem: str | None


class DecisionIn(Schema):
    action: Action
    text: str = ""
    isExpression: bool = Field(False, description="`text` is an expression of the template, such as `p.name`.")
    revision: int = 0


class RuleDecisionIn(Schema):
    ruleId: str = Field(pattern=r"^[^\x00]+$")
    action: Action
    path: str = Field("", description="Only in this file.")


@router.post(REVIEW, response={202: ReviewOut}, auth=needs(Scope.REPAIR))
def start(
    request: TokenRequest, trace_id: str, number: int, fixMode: FixMode = FixMode.SUGGEST_ONLY
) -> Status[ReviewOut]:
    """Ask for fixes to a finished run. An implementer run has its review already."""
    with answering_refusals():
        return Status(
            202, _review_out(start_review(request.auth.actor, get_run(trace_of(request, trace_id), number), fixMode))
        )


@router.get(REVIEW, response=ReviewOut)
def review_state(request: TokenRequest, trace_id: str, number: int) -> ReviewOut:
    """How far the decisions have been tried, and the verdict that the repaired files would get."""
    return _review_out(review_of(request, trace_id, number))


@router.get(f"{REVIEW}/fixes", response=list[FixOut])
def list_fixes(
    request: TokenRequest, response: HttpResponse, trace_id: str, number: int, window: Query[Window]
) -> list[FixOut]:
    """What can be done about each finding."""
    review = review_of(request, trace_id, number)
    marks = Marks(review.run.trace)
    fixes = review.fixes.select_related("finding__file")
    return [_fix_out(fix, marks) for fix in paged(request, response, fixes, window)]


@router.post(f"{REVIEW}/fixes/{{int:fix_number}}", response=FixOut, auth=needs(Scope.REPAIR))
def decide(request: TokenRequest, trace_id: str, number: int, fix_number: int, decision: DecisionIn) -> FixOut:
    """Decide on one fix. `revision` is the one that you last read."""
    review = review_of(request, trace_id, number)
    with answering_refusals():
        decisions.decide(
            request.auth.actor,
            review,
            fix_number,
            decision.action,
            decision.text,
            decision.revision,
            decision.isExpression,
        )
    return _fix_out(review.fixes.get(number=fix_number), Marks(review.run.trace))


@router.post(f"{REVIEW}/rule", response=dict[str, int], auth=needs(Scope.REPAIR))
def decide_rule(request: TokenRequest, trace_id: str, number: int, decision: RuleDecisionIn) -> dict[str, int]:
    """Decide on all of a rule's undecided fixes."""
    review = review_of(request, trace_id, number)
    with answering_refusals():
        return {
            "decided": decisions.decide_rule(
                request.auth.actor, review, decision.ruleId, decision.action, decision.path
            )
        }


@router.post(f"{REVIEW}/accept", response=dict[str, int], auth=needs(Scope.REPAIR))
def accept_complete(request: TokenRequest, trace_id: str, number: int) -> dict[str, int]:
    """Accept every open fix that needs no wording."""
    with answering_refusals():
        return {"decided": decisions.accept_complete(request.auth.actor, review_of(request, trace_id, number))}


@router.post(f"{REVIEW}/send", response={202: RunOut}, auth=needs(Scope.REPAIR))
def send(request: TokenRequest, trace_id: str, number: int) -> Status[RunOut]:
    """Send the repaired files as the next run of a trace that has no commit."""
    with answering_refusals():
        return Status(202, run_out(send_repaired(request.auth.actor, review_of(request, trace_id, number))))


@router.get(f"{REVIEW}/downloads/{{name}}", openapi_extra=gives("application/octet-stream"))
def review_download(request: TokenRequest, trace_id: str, number: int, name: str) -> HttpResponse:
    """`fixes.patch`, `repaired.zip`, `questions.xlsx` or `accessibility-enhancement-diff.md`."""
    with answering_refusals():
        return downloads.review_download(review_of(request, trace_id, number), name)


@router.get(f"{REVIEW}/files/{{path:path}}", openapi_extra=gives("application/octet-stream"))
def repaired_file(request: TokenRequest, trace_id: str, number: int, path: str) -> HttpResponse:
    """One repaired file."""
    path = safe_path(path)
    with answering_refusals():
        return downloads.repaired_file(review_of(request, trace_id, number), path)


def review_of(request: TokenRequest, trace_id: str, number: int) -> Review:
    return get_review(get_run(trace_of(request, trace_id), number))


def _review_out(review: Review) -> ReviewOut:
    outcome, error = None, review.error
    if review.outcome and review.is_settled:
        verdict = verdict_of(review)
        files = [file.path for file in review.outcome.files.all()]
        outcome = OutcomeOut(
            status=verdict.status,
            score=verdict.ruling.score,
            coverage=verdict.ruling.coverage,
            violations=verdict.violations,
            files=files,
        )
    return ReviewOut(
        traceId=review.run.trace.trace_id,
        run=review.run.number,
        fixMode=review.fix_mode,
        state=("verified" if review.is_verified else "applied") if outcome else "failed" if error else "verifying",
        error=error or None,
        fixes=review.fixes.count(),
        outcome=outcome,
        studioView=settings.PUBLIC_URL + review.get_absolute_url(),
    )


def _fix_out(fix: ProposedFix, marks: Marks) -> FixOut:
    return FixOut(
        number=fix.number,
        revision=fix.revision,
        state=fix.state,
        fingerprint=fix.finding.fingerprint,
        ruleId=fix.finding.rule_id,
        path=fix.finding.file.path,
        grade=fix.grade,
        reason=fix.reason,
        hunks=fix.hunks,
        question=fix.question or None,
        choices=fix.choices,
        mayBeOther=fix.may_be_other,
        table=fix.table,
        expressionExample=fix.expression_example or None,
        mayBeBlank=fix.may_be_blank,
        subject=fix.subject or None,
        answer=fix.answer if fix.grade == "input" and fix.decision == Decision.ACCEPTED else None,
        isExpression=fix.is_expression,
        value=fix.value if fix.value and (fix.applied or fix.grade != "input") else None,
        verified=fix.verified,
        notCompared=fix.not_compared or [],
        modelWritten=bool(marks.on(fix)),
        otherWays=fix.other_ways,
        problem=fix.problem or None,
    )
