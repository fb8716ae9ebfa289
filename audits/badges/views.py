from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.forms import CharField, Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from audits.badges.picture import badge_svg, status_and_score
from audits.badges.publishing import publish_badge, remove_badge
from audits.models import Badge, Trace
from audits.shared.lookup import get_trace
from studio.projects.access import get_project, has_role, signed_in
from studio.projects.models import Project, Role, User
from studio.web.forms import posted


class BranchForm(Form):
    branch = CharField(max_length=255)


@login_not_required
@require_safe
@cache_control(no_cache=True)
def picture(request: HttpRequest, key: str) -> HttpResponse:
    badge = get_object_or_404(Badge, key=key)
    return HttpResponse(badge_svg(*status_and_score(badge)), content_type="image/svg+xml")


def index(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    user = signed_in(request)
    chosen = get_project(user, tenant, project)
    form = BranchForm(posted(request), initial={"branch": chosen.target_branch})
    if form.is_valid():
        return _publish(user, chosen, branch=form.cleaned_data["branch"])
    badges = [(it, request.build_absolute_uri(it.get_absolute_url())) for it in chosen.badges.order_by("-pk")]
    return render(
        request,
        "projects/badges.html",
        {"project": chosen, "form": form, "badges": badges, "may_publish": has_role(user, chosen, Role.DEVELOPER)},
    )


@require_POST
def for_trace(request: HttpRequest, **trace_key: str) -> HttpResponse:
    trace = get_trace(signed_in(request), **trace_key)
    return _publish(signed_in(request), trace.project, trace=trace)


@require_POST
def remove(request: HttpRequest, tenant: str, project: str, badge_id: int) -> HttpResponse:
    user = signed_in(request)
    chosen = get_project(user, tenant, project)
    badge = get_object_or_404(chosen.badges, pk=badge_id)
    remove_badge(user, badge)
    messages.success(request, f"The badge of the {badge} is gone, and its address no longer answers.")
    return redirect("badges", tenant, project)


def _publish(user: User, project: Project, trace: Trace | None = None, branch: str = "") -> HttpResponse:
    badge = publish_badge(user, project, trace, branch)
    return redirect(reverse("badges", args=[project.tenant.slug, project.slug], fragment=f"badge-{badge.pk}"))
