"""The page that shows what was selected in a run's list of findings, and does one thing with all of it."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from audits.gate.overrides.forms import OverrideForm
from audits.gate.overrides.requesting import override_all
from audits.gate.standing import standing_of
from audits.models import FindingKind, OverrideState, Run, Scope
from audits.shared.lookup import get_run, get_trace
from audits.traces.finding_list import FindingFilters, findings_in_groups
from audits.traces.triage import bulk
from audits.traces.triage.forms import AnswerForm, OwnerForm
from studio.phrases import counted
from studio.projects.access import has_role, require_role, signed_in
from studio.projects.models import Role, User
from studio.web.forms import posted, refusals_on

SHOWN = 50
# By the tab that the findings were selected on.
ACTIONS: dict[str, tuple[str, ...]] = {
    FindingKind.VIOLATION: ("assign", "override"),
    FindingKind.NEEDS_REVIEW: ("settle", "assign"),
    FindingKind.SUPPRESSED: ("assign",),
}


def selected(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    user = signed_in(request)
    run = get_run(get_trace(user, **trace_key), number)
    project = run.trace.project
    require_role(user, project, Role.DEVELOPER)
    # What is posted is what the page showed, even if a group has changed since.
    numbers = _numbers(request.POST.get("numbers", "").split()) if posted(request) else _selected(run, request.GET)
    if not numbers:
        messages.info(request, "Select at least one finding, or a whole group.")
        return redirect(_list_address(run, request.GET))
    action = request.GET.get("action", "")
    form = _form(action, run, posted(request))
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, _act(user, run, numbers, form))
            return redirect(_list_address(run, request.GET))
    context = {
        "run": run,
        "form": form,
        "action": action if action in ("override", "settle") else "assign",
        "actions": ACTIONS.get(request.GET.get("tab", ""), ACTIONS[FindingKind.VIOLATION]),
        "numbers": numbers,
        "findings": run.findings.filter(number__in=numbers[:SHOWN]).select_related("file").order_by("number"),
        "more": max(0, len(numbers) - SHOWN),
        "list_address": _list_address(run, request.GET),
        "is_immediate": has_role(user, project, Role.PRODUCT_OWNER) and not project.tenant.is_regulated,
    }
    return render(request, "audits/selected.html", context)


def _numbers(texts: list[str]) -> list[int]:
    return sorted({int(text) for text in texts if text.isdecimal() and len(text) < 10})


def _selected(run: Run, query: QueryDict) -> list[int]:
    keys = [key for key in query.getlist("whole") if "\0" not in key]
    in_groups = findings_in_groups(run, standing_of(run).ruling, query, keys)
    findings = in_groups | run.findings.filter(number__in=_numbers(query.getlist("finding")))
    return list(findings.order_by("number").values_list("number", flat=True))


def _list_address(run: Run, query: QueryDict) -> str:
    filters = QueryDict(mutable=True)
    filters.update({name: value for name in FindingFilters.base_fields if (value := query.get(name))})
    page = run.trace if run.trace.latest_run_id == run.pk else run
    return page.get_absolute_url() + (f"?{filters.urlencode()}" if filters else "")


def _form(action: str, run: Run, data: QueryDict | None) -> forms.Form:
    if action == "override":
        form = OverrideForm(data, scopes={Scope.CHOSEN.value: ""})
        form.fields["scope"].widget = forms.HiddenInput()
        return form
    return AnswerForm(data) if action == "settle" else OwnerForm(data, project=run.trace.project)


def _act(user: User, run: Run, numbers: list[int], form: forms.Form) -> str:
    data, findings = form.cleaned_data, counted(len(numbers), "finding")
    if isinstance(form, OverrideForm):
        override = override_all(user, run, numbers, form.as_request(retries=False))
        outcome = "is in force" if override.state == OverrideState.APPROVED else "waits for approval"
        return f"{override}, for {findings}, {outcome}."
    if isinstance(form, AnswerForm):
        bulk.settle_all(user, run, numbers, data["verdict"] == "pass", data["note"])
        return f"Resolved {findings} as a {data['verdict']}."
    bulk.assign_all(user, run, numbers, data["owner"], data["due"])
    return f"The owner of {findings} is {data['owner'] or 'nobody'}."
