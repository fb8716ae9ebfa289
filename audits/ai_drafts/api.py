from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Schema, Status

from audits.ai_drafts.describing import ask_for_description
from audits.ai_drafts.marks import model_written, usage_in
from audits.ai_drafts.models import Description, Rewrite
from audits.ai_drafts.rewriting import requests
from audits.repairs.api.common import answering_refusals
from audits.repairs.outcome import get_review
from audits.runs.api.pipeline import RunOut, run_out
from audits.shared.api import trace_of
from audits.shared.lookup import get_run
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.describing import gives
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.llm.api import ModelJobOut, ModelUsageOut, answering_not_asked, job_out, usage_out
from studio.projects.scopes import Scope

router = Routes("audits_drafts_api", tags=["model"])
TRACE = "/traces/{trace_id}"
RUN = f"{TRACE}/runs/{{int:number}}"
REWRITE = f"{TRACE}/rewrites/{{int:rewrite}}"


class DraftOut(ModelJobOut):
    id: int
    run: int
    fix: int
    state: str
    text: str | None


class RewriteIn(Schema):
    path: str
    instruction: str


class RewriteAcceptanceIn(Schema):
    cautionsRead: bool = False


class RewriteOut(ModelJobOut):
    number: int
    run: int
    path: str
    instruction: str
    state: str
    audit: dict[str, Any] | None
    decidedBy: str | None
    acceptedAsRun: int | None
    studioView: str


class RunModelOut(Schema):
    usage: ModelUsageOut
    modelWritten: dict[str, list[dict[str, Any]]]


@router.get(f"{RUN}/model", response=RunModelOut)
def model_in_run(request: TokenRequest, trace_id: str, number: int) -> RunModelOut:
    """The tokens that were used for a run and, by path, the model-written content accepted up to it."""
    run = get_run(trace_of(request, trace_id), number)
    return RunModelOut(usage=usage_out(usage_in(run)), modelWritten=model_written(run))


@router.post(f"{RUN}/review/fixes/{{int:fix_number}}/draft", response={202: DraftOut}, auth=needs(Scope.REPAIR))
def draft_description(request: TokenRequest, trace_id: str, number: int, fix_number: int) -> Status[DraftOut]:
    """Ask the model to draft an image's alternative text. Nothing is applied until the fix is decided."""
    review = get_review(get_run(trace_of(request, trace_id), number))
    with answering_refusals(), answering_not_asked():
        return Status(202, _draft_out(ask_for_description(request.auth.actor, review, fix_number)))


@router.get(f"{TRACE}/drafts", response=list[DraftOut])
def list_drafts(request: TokenRequest, response: HttpResponse, trace_id: str, window: Query[Window]) -> list[DraftOut]:
    """A trace's drafts of alternative text, newest first."""
    drafts = trace_of(request, trace_id).descriptions.select_related("user", "token").order_by("-pk")
    return [_draft_out(it) for it in paged(request, response, drafts, window)]


@router.get(f"{TRACE}/drafts/{{int:draft}}", response=DraftOut)
def read_draft(request: TokenRequest, trace_id: str, draft: int) -> DraftOut:
    """One draft. Its `text` is there once its `state` is `finished`."""
    return _draft_out(get_object_or_404(trace_of(request, trace_id).descriptions, pk=draft))


@router.post(f"{RUN}/rewrites", response={202: RewriteOut}, auth=needs(Scope.REPAIR))
def ask_for_rewrite(request: TokenRequest, trace_id: str, number: int, asked: RewriteIn) -> Status[RewriteOut]:
    """Ask the model to rewrite one file of the latest run. The result is audited, and waits for a person."""
    run = get_run(trace_of(request, trace_id), number)
    with answering_refusals(), answering_not_asked():
        return Status(
            202, _rewrite_out(requests.ask_for_rewrite(request.auth.actor, run, asked.path, asked.instruction))
        )


@router.get(f"{TRACE}/rewrites", response=list[RewriteOut])
def list_rewrites(
    request: TokenRequest, response: HttpResponse, trace_id: str, window: Query[Window]
) -> list[RewriteOut]:
    """A trace's rewrites, newest first."""
    rewrites = requests.rewrites_of(trace_of(request, trace_id))
    return [_rewrite_out(it) for it in paged(request, response, rewrites, window)]


@router.get(REWRITE, response=RewriteOut)
def read_rewrite(request: TokenRequest, trace_id: str, rewrite: int) -> RewriteOut:
    """One rewrite, with the findings that went and came, and what it lost and added."""
    return _rewrite_out(requests.get_rewrite(trace_of(request, trace_id), rewrite))


@router.get(f"{REWRITE}/patch", openapi_extra=gives("application/octet-stream"))
def rewrite_patch(request: TokenRequest, trace_id: str, rewrite: int) -> HttpResponse:
    """The rewrite as a patch for `git apply`."""
    with answering_refusals():
        return requests.patch_download(requests.get_rewrite(trace_of(request, trace_id), rewrite))


@router.post(f"{REWRITE}/accept", response={202: RunOut}, auth=needs(Scope.APPROVE))
def accept_rewrite(request: TokenRequest, trace_id: str, rewrite: int, given: RewriteAcceptanceIn) -> Status[RunOut]:
    """Send a rewrite as the next run. If it has cautions or new findings, `cautionsRead` must be true."""
    found = requests.get_rewrite(trace_of(request, trace_id), rewrite)
    with answering_refusals():
        return Status(202, run_out(requests.accept(request.auth.actor, found, given.cautionsRead)))


@router.post(f"{REWRITE}/reject", response=RewriteOut, auth=needs(Scope.APPROVE))
def reject_rewrite(request: TokenRequest, trace_id: str, rewrite: int) -> RewriteOut:
    """Turn a rewrite down."""
    found = requests.get_rewrite(trace_of(request, trace_id), rewrite)
    with answering_refusals():
        requests.reject(request.auth.actor, found)
    return _rewrite_out(found)


def _draft_out(it: Description) -> DraftOut:
    return DraftOut(
        **dict(job_out(it)), id=it.pk, run=it.run_number, fix=it.fix_number, state=it.state, text=it.text or None
    )


def _rewrite_out(it: Rewrite) -> RewriteOut:
    return RewriteOut(
        **dict(job_out(it)),
        number=it.number,
        run=it.run_number,
        path=it.path,
        instruction=it.instruction,
        state=it.stage,
        audit=it.result,
        decidedBy=it.decided_by or None,
        acceptedAsRun=it.accepted_as,
        studioView=settings.PUBLIC_URL + it.get_absolute_url(),
    )
