"""Fix plans, and the lock that a loop puts on the gate."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from audits.repairs.downloads import plan_download
from audits.repairs.errors import Refused
from audits.repairs.library.starters import STARTERS
from audits.repairs.models import FixPlan
from audits.repairs.planning.plans import answer_plan, get_plan
from audits.repairs.planning.retries import review_loop
from audits.repairs.reviewing.resending import send_component
from audits.repairs.views.common import review_at, showing_refusals
from audits.repairs.views.frame import frame
from audits.shared.lookup import get_trace
from studio.projects.access import has_role, require_role, signed_in
from studio.projects.models import Role


@require_safe
def listing(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    review = review_at(request, number, trace_key)
    return render(request, "repairs/plans.html", frame(request, review) | {"plans": review.run.trace.fix_plans.all()})


@require_safe
def show(request: HttpRequest, plan_number: int, **trace_key: str) -> HttpResponse:
    plan = _plan_at(request, plan_number, trace_key)
    findings = plan.run.findings.filter(fingerprint__in=[task.finding.fingerprint for task in plan.task_list])
    context = {
        "trace": plan.trace,
        "plan": plan,
        "findings": findings.select_related("file").order_by("number"),
        "starter": STARTERS.get(plan.starter),
        "is_tied": plan.trace.is_tied_to_commit(),
        "may_act": has_role(signed_in(request), plan.trace.project, Role.DEVELOPER),
    }
    return render(request, "repairs/plan.html", context)


@require_safe
def download(request: HttpRequest, plan_number: int, **trace_key: str) -> HttpResponse:
    return plan_download(_plan_at(request, plan_number, trace_key))


@require_POST
def answer(request: HttpRequest, plan_number: int, accept: bool, **trace_key: str) -> HttpResponse:
    plan = _plan_at(request, plan_number, trace_key)
    with showing_refusals(request):
        answer_plan(signed_in(request), plan, accept, request.POST.get("note", ""))
        messages.success(request, f"{plan} is {plan.state}.")
    return redirect(plan)


@require_POST
def new_version(request: HttpRequest, plan_number: int, **trace_key: str) -> HttpResponse:
    plan = _plan_at(request, plan_number, trace_key)
    require_role(signed_in(request), plan.trace.project, Role.DEVELOPER)
    with showing_refusals(request):
        upload = request.FILES.get("component")
        if upload is None:
            raise Refused("Choose the new version of the file first.")
        return redirect(send_component(signed_in(request), plan, upload.open()).trace)
    return redirect(plan)


@require_POST
def unlock(request: HttpRequest, **trace_key: str) -> HttpResponse:
    trace = get_trace(signed_in(request), **trace_key)
    with showing_refusals(request):
        review_loop(signed_in(request), trace, request.POST.get("note", ""))
        messages.success(request, "The gate is unlocked, and follows the latest run again.")
    return redirect(trace)


def _plan_at(request: HttpRequest, plan_number: int, trace_key: dict[str, str]) -> FixPlan:
    return get_plan(get_trace(signed_in(request), **trace_key), plan_number)
