from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from audits.gate.overrides.forms import OverrideForm
from audits.gate.overrides.requesting import request_override
from audits.gate.ruling import findings_now
from audits.gate.standing import standing_of
from audits.models import AuditedFile, FindingKind, OverrideState, Run, Scope, StoredFinding
from audits.models.overrides import findings_and_files
from audits.shared.lookup import get_finding, get_run, get_trace
from studio.phrases import counted
from studio.projects.access import has_role, require_role, signed_in
from studio.projects.models import Role
from studio.web.forms import posted, refusals_on


def for_finding(request: HttpRequest, number: int, finding_number: int, **trace_key: str) -> HttpResponse:
    finding = get_finding(_run(request, number, trace_key, Role.DEVELOPER), finding_number)
    run, module = finding.run, finding.file.module_id
    ruling = standing_of(run).ruling
    alike = findings_now(run, ruling, FindingKind.VIOLATION).filter(rule_id=finding.rule_id, file__module_id=module)
    scopes = {
        Scope.FINDING.value: "This finding, here and in later traces",
        Scope.MODULE.value: f"This rule in {module}: {counted(alike.count(), 'finding')}, here and in later traces",
    }
    return _form(request, run, scopes | (_trace_scope(run) if finding.fingerprint in ruling.blocking else {}), finding)


def for_trace(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    run = _run(request, number, trace_key, Role.DEVELOPER)
    return _form(request, run, _trace_scope(run))


def for_file(request: HttpRequest, number: int, file_id: int, **trace_key: str) -> HttpResponse:
    run = _run(request, number, trace_key, Role.DEVELOPER)
    file = get_object_or_404(run.files, pk=file_id)
    lasts = "for as long as it is unchanged" if file.digest else "here and in later traces"
    return _form(request, run, {Scope.FILE.value: f"This file, {lasts}"} | _trace_scope(run), file=file)


def lift(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    return _form(request, _run(request, number, trace_key, Role.ADMIN), {Scope.GATE.value: ""})


def _run(request: HttpRequest, number: int, trace_key: dict[str, str], role: Role) -> Run:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    require_role(signed_in(request), run.trace.project, role)
    return run


def _trace_scope(run: Run) -> dict[str, str]:
    ruling = standing_of(run).ruling
    blocking = findings_and_files(len(ruling.blocking) + len(ruling.unread), len(ruling.unread))
    return {Scope.TRACE.value: f"All that blocks this trace: {blocking}, in this trace only"}


def _form(
    request: HttpRequest,
    run: Run,
    scopes: dict[str, str],
    finding: StoredFinding | None = None,
    file: AuditedFile | None = None,
) -> HttpResponse:
    user, project = signed_in(request), run.trace.project
    form = OverrideForm(posted(request), scopes=scopes)
    if form.is_valid():
        with refusals_on(form):
            asked = form.as_request(retries="retry" in request.POST)
            override = request_override(user, run, asked, finding, path=file.path if file else "")
            is_approved = override.state == OverrideState.APPROVED
            messages.success(request, f"{override} {'is in force' if is_approved else 'waits for approval'}.")
            return redirect(run.trace)
    context = {
        "form": form,
        "trace": run.trace,
        "finding": finding,
        "file": file,
        "is_lift": Scope.GATE in scopes,
        "is_regulated": project.tenant.is_regulated,
        "is_immediate": has_role(user, project, Role.PRODUCT_OWNER) and not project.tenant.is_regulated,
    }
    return render(request, "overrides/request.html", context)
