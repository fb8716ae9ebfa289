from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from audits.gate.overrides import deciding
from audits.gate.overrides.forms import DecisionForm
from audits.models import Override, OverrideState, StoredFinding
from studio.projects.access import get_project, has_role, signed_in
from studio.projects.models import Role
from studio.web.forms import refusals_on

ACTIONS = {"approve": deciding.approve, "decline": deciding.decline, "revoke": deciding.revoke}
MARKS_SHOWN = 100


@require_safe
def show(request: HttpRequest, tenant: str, project: str, number: int) -> HttpResponse:
    return _page(request, _get(request, tenant, project, number), DecisionForm())


@require_POST
def decide(request: HttpRequest, tenant: str, project: str, number: int, action: str) -> HttpResponse:
    override, form = _get(request, tenant, project, number), DecisionForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            override = ACTIONS[action](signed_in(request), override, form.cleaned_data["note"])
            is_half_way = override.state == OverrideState.REQUESTED
            outcome = "has your approval, and needs a second person’s" if is_half_way else f"is {override.state}"
            messages.success(request, f"{override} {outcome}.")
            return redirect(override)
    return _page(request, _get(request, tenant, project, number), form)


def _get(request: HttpRequest, tenant: str, project: str, number: int) -> Override:
    return get_object_or_404(get_project(signed_in(request), tenant, project).overrides, number=number)


def _page(request: HttpRequest, override: Override, form: DecisionForm) -> HttpResponse:
    user, project, state = signed_in(request), override.project, override.current_state
    marks = override.covered[:MARKS_SHOWN]
    stored = StoredFinding.objects.filter(run__trace__project=project, fingerprint__in=[it.fingerprint for it in marks])
    # An approver must see the finding as it was when it was asked about.
    as_asked = stored.filter(run__trace=override.trace, run__finished_at__lte=override.requested_at)
    findings = {
        it.fingerprint: it
        for it in (as_asked or stored).select_related("file", "run__trace__project__tenant").order_by("pk")
    }
    is_decider = has_role(user, project, deciding.deciding_role(override))
    is_own = override.requested_by == user
    context = {
        "override": override,
        "project": project,
        "state": state,
        "form": form,
        "covered": [(mark, findings.get(mark.fingerprint)) for mark in marks],
        "more": len(override.marks) - len(marks),
        "may_decide": state == OverrideState.REQUESTED
        and is_decider
        and not deciding.needs_someone_else(user, override),
        "may_withdraw": state == OverrideState.REQUESTED and is_own and has_role(user, project, Role.DEVELOPER),
        "may_revoke": state == OverrideState.APPROVED
        and has_role(user, project, Role.DEVELOPER if is_own else Role.PRODUCT_OWNER),
        "deciders": "an admin" if deciding.deciding_role(override) == Role.ADMIN else "a product owner or an admin",
    }
    return render(request, "overrides/override.html", context)
