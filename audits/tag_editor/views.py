"""The editor's two pages. A correction answers with the whole page, which the script merges into the open one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from audits.models import AuditedFile
from audits.repairs.errors import Overtaken, Refused
from audits.repairs.views.common import run_at, showing_refusals
from audits.tag_editor import drafts
from audits.tag_editor.display import first_to_show, page_context
from audits.tag_editor.state import state_of
from audits.tag_editor.worklist import confirmed_files, unconfirmed_files
from studio.phrases import counted
from studio.projects.access import has_role, signed_in
from studio.projects.models import Role
from studio.web.downloads import attachment


@require_safe
@never_cache
def show(request: HttpRequest, is_finish: bool = False, **key: Any) -> HttpResponse:
    return _page(request, _file(request, **key), is_finish, request.GET.get("block", ""))


@require_POST
def start(request: HttpRequest, **key: Any) -> HttpResponse:
    file = _file(request, **key)
    drafts.start(signed_in(request), file)
    return redirect(f"{file.tags_url}#outline")


@require_POST
def correct(request: HttpRequest, is_finish: bool = False, **key: Any) -> HttpResponse:
    file, fields = _file(request, **key), _fields(request)
    try:
        said, block_id = drafts.correct(signed_in(request), file, fields)
    except Refused as refusal:
        return _refused(request, file, is_finish, refusal)
    return _page(request, file, is_finish, block_id, fields.get("then"), said=f"{said}.")


@require_POST
def write(request: HttpRequest, **key: Any) -> HttpResponse:
    file = _file(request, **key)
    try:
        drafts.write(signed_in(request), file, _fields(request))
    except Refused as refusal:
        return _refused(request, file, True, refusal)
    return redirect(f"{file.tags_url}finish/")


@require_safe
@never_cache
def download(request: HttpRequest, **key: Any) -> HttpResponse:
    file = _file(request, **key)
    with showing_refusals(request):
        return attachment(drafts.written(file).read(), file.path)
    return redirect(f"{file.tags_url}finish/")


@require_POST
def send(request: HttpRequest, **key: Any) -> HttpResponse:
    file = _file(request, **key)
    with showing_refusals(request):
        others = len(confirmed_files(file.run.trace).keys() - {file.path})
        run = drafts.send(signed_in(request), file, _fields(request))
        also = f" and {counted(others, 'other PDF')}" if others else ""
        messages.success(request, f"Sent the tagged {file.path}{also} as run {run.number}.")
        return redirect(run.trace)
    return redirect(f"{file.tags_url}finish/")


def _file(request: HttpRequest, number: int, file_id: int, **trace_key: str) -> AuditedFile:
    files = run_at(request, number, trace_key).files
    return get_object_or_404(files.filter(ui_type="pdf").exclude(source=None), pk=file_id)


def _others(file: AuditedFile) -> dict[str, Any]:
    trace = file.run.trace
    confirmed = confirmed_files(trace).keys() - {file.path}
    waiting = [it for it in unconfirmed_files(trace.runs.latest("number")) if it.path not in {*confirmed, file.path}]
    following = [it for it in waiting if it.path > file.path] or waiting
    return {
        "others_confirmed": len(confirmed),
        "others_waiting": len(waiting),
        "next_file": next(iter(following), None),
    }


def _fields(request: HttpRequest) -> dict[str, str]:
    return {name: request.POST.get(name, "") for name in request.POST}


def _refused(request: HttpRequest, file: AuditedFile, is_finish: bool, refusal: Refused) -> HttpResponse:
    response = _page(request, file, is_finish, request.POST.get("block", ""), refusal=str(refusal))
    response.status_code = 409 if isinstance(refusal, Overtaken) else 422
    return response


def _page(
    request: HttpRequest, file: AuditedFile, is_finish: bool, block_id: str, then: str | None = None, **news: str
) -> HttpResponse:
    """`then` moves on to that block, or to another if it no longer needs checking."""
    trace, draft = file.run.trace, drafts.draft_of(file)
    context: dict[str, Any] = {
        "trace": trace,
        "file": file,
        "url": file.tags_url,
        "draft": draft,
        "job": draft and drafts.current_job(draft),
        "may_edit": has_role(signed_in(request), trace.project, Role.DEVELOPER),
        **news,
    }
    if draft is None or not draft.reading_id:
        return render(request, "tag_editor/start.html", context)
    state, corrections = state_of(draft), draft.corrections.defer("change")
    context |= {
        "state": state,
        "is_finish": is_finish,
        "undo": corrections.filter(is_undone=False).last(),
        "redo": corrections.filter(is_undone=True).first(),
    }
    if is_finish:
        return render(request, "tag_editor/finish.html", context | _others(file))
    if then is not None and state.concerns:
        block_id = then if any(it.block.id == then for it in state.concerns) else ""
    number, block = first_to_show(state, block_id, request.GET.get("page", ""))
    return render(request, "tag_editor/blocks.html", context | page_context(state, number, block))
