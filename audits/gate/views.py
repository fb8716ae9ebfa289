"""The Gate page: a project's options and baseline, and its tenant's rules."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from audits.gate.baselines.debt import accept_as_debt, count_unforgiven
from audits.gate.baselines.pinning import pin_baseline, pinned_run
from audits.gate.catching_up import catch_up
from audits.gate.policies.choices import choices_form
from audits.shared.lookup import get_run, get_trace
from studio.accounts.forms import ProjectOptionsForm, TenantOptionsForm
from studio.accounts.options import save_options
from studio.phrases import counted
from studio.projects.access import administers, get_project, has_role, require_admin, require_role, signed_in
from studio.projects.models import Role
from studio.web.forms import NoteField, posted

BRANCHES_SHOWN = 20


class AcceptanceForm(Form):
    reason = NoteField(label="Reason", help_text="It goes into the audit trail, with your name.")


@require_safe
def show(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    return _page(request, tenant, project)


@require_POST
def set_options(request: HttpRequest, tenant: str, project: str, of_tenant: bool = False) -> HttpResponse:
    chosen = get_project(signed_in(request), tenant, project)
    require_admin(signed_in(request), chosen.tenant if of_tenant else chosen)
    form = (
        TenantOptionsForm(request.POST, instance=chosen.tenant)
        if of_tenant
        else ProjectOptionsForm(request.POST, instance=chosen)
    )
    if not form.is_valid():
        return _page(request, tenant, project, **{"tenant_form" if of_tenant else "project_form": form})
    save_options(signed_in(request), form)
    messages.success(request, "The options are saved.")
    return redirect("gate-settings", tenant, project)


@require_POST
def pin(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    pin_baseline(signed_in(request), run.trace.project, run)
    messages.success(request, f"From now on, this project’s runs are compared with run {run.number} of {run.trace}.")
    return redirect("gate-settings", trace_key["tenant"], trace_key["project"])


@require_POST
def unpin(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    chosen = get_project(signed_in(request), tenant, project)
    pin_baseline(signed_in(request), chosen, None)
    messages.success(request, f"From now on, this project’s runs are compared with {chosen.target_branch}.")
    return redirect("gate-settings", tenant, project)


def accept(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    chosen = get_project(signed_in(request), tenant, project)
    require_role(signed_in(request), chosen, Role.PRODUCT_OWNER)
    form = AcceptanceForm(posted(request))
    if form.is_valid():
        count = accept_as_debt(signed_in(request), chosen, form.cleaned_data["reason"])
        messages.success(
            request, f"Added {counted(count, 'finding')} to the baseline. Retry a trace to judge it again."
        )
        return redirect("gate-settings", tenant, project)
    findings = counted(count_unforgiven(chosen), "finding")
    advice = (
        f"{chosen.target_branch} has {findings} that its first audit did not have. Later runs will treat them as old."
    )
    context = {"form": form, "heading": "Accept findings into the baseline", "advice": advice, "verb": "Accept"}
    return render(request, "design/form_page.html", context)


def _page(
    request: HttpRequest, tenant: str, project: str, **forms: ProjectOptionsForm | TenantOptionsForm
) -> HttpResponse:
    user = signed_in(request)
    chosen = get_project(user, tenant, project)
    catch_up(user)
    branches = chosen.branches.exclude(name="").select_related("latest_run__trace__project__tenant")
    context = {
        "project": chosen,
        "choices": choices_form(None, chosen),
        "project_form": ProjectOptionsForm(instance=chosen),
        "tenant_form": TenantOptionsForm(instance=chosen.tenant),
        "is_admin": has_role(user, chosen, Role.ADMIN),
        "is_tenant_admin": administers(user, chosen.tenant),
        "may_pin": has_role(user, chosen, Role.PRODUCT_OWNER),
        "unforgiven": count_unforgiven(chosen),
        "pinned": pinned_run(chosen),
        "target": branches.filter(name=chosen.target_branch).first(),
        "branches": branches.order_by("-updated_at")[:BRANCHES_SHOWN],
    }
    return render(request, "projects/gate.html", context | forms)
