from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from audits.models import StoredFinding, Trace
from audits.shared.lookup import get_finding, get_run, get_trace
from audits.traces.triage import answers, notes, owners
from audits.traces.triage.forms import AnswerForm, NoteForm, OwnerForm
from studio.projects.access import require_role, signed_in
from studio.projects.models import Role
from studio.web.forms import refusals_on


@require_POST
def settle(request: HttpRequest, number: int, finding_number: int, **trace_key: str) -> HttpResponse:
    finding = get_finding(get_run(_trace(request, trace_key), number), finding_number)
    form = AnswerForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            answers.settle(
                signed_in(request), finding, form.cleaned_data["verdict"] == "pass", form.cleaned_data["note"]
            )
            messages.success(request, "Your answer holds for as long as the element is unchanged.")
            return redirect(finding)
    return _again(request, form, "Resolve this item", finding)


@require_POST
def assign(request: HttpRequest, number: int, finding_number: int, **trace_key: str) -> HttpResponse:
    trace = _trace(request, trace_key)
    finding = get_finding(get_run(trace, number), finding_number)
    form = OwnerForm(request.POST, project=trace.project)
    if form.is_valid():
        with refusals_on(form):
            owners.assign(signed_in(request), finding, **form.cleaned_data)
            messages.success(request, f"This finding’s owner is {form.cleaned_data['owner'] or 'nobody'}.")
            return redirect(finding)
    return _again(request, form, "Give this finding an owner", finding)


@require_POST
def note(request: HttpRequest, **trace_key: str) -> HttpResponse:
    trace = _trace(request, trace_key)
    form = NoteForm(request.POST, run=get_run(trace))
    if form.is_valid():
        with refusals_on(form):
            notes.leave_note(signed_in(request), trace, form.cleaned_data["text"], form.cleaned_data["module"])
            return redirect(f"{trace.get_absolute_url()}#notes")
    return _again(request, form, "Leave a note", trace)


def _trace(request: HttpRequest, trace_key: dict[str, str]) -> Trace:
    trace = get_trace(signed_in(request), **trace_key)
    require_role(signed_in(request), trace.project, Role.DEVELOPER)
    return trace


def _again(request: HttpRequest, form: BaseForm, heading: str, origin: Trace | StoredFinding) -> HttpResponse:
    return render(
        request, "design/form_page.html", {"form": form, "heading": heading, "origin": origin, "verb": "Save"}
    )
