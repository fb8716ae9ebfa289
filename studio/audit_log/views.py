from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from studio.audit_log import trail
from studio.audit_log.keys import public_key_pem
from studio.audit_log.models import Entry
from studio.audit_log.signing import NotGenuine
from studio.projects.access import administers, get_project, require_admin, signed_in
from studio.projects.models import User
from studio.web.downloads import attachment

PAGE_SIZE = 50
PEOPLE_SEARCHED = 100
SEARCHED = ("action", "trace", "what", "why")


class TrailFilters(forms.Form):
    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput)


@login_not_required
@require_safe
def signing_key(request: HttpRequest) -> HttpResponse:
    return HttpResponse(public_key_pem(), content_type="application/x-pem-file")


@require_safe
def show(request: HttpRequest, tenant: str, slug: str) -> HttpResponse:
    """A project's entries. Its tenant's admins also see those about the tenant and its accounts."""
    user = signed_in(request)
    project = get_project(user, tenant, slug)
    is_tenant_admin = administers(user, project.tenant)
    entries = Entry.objects.filter(chain__tenant=project.tenant, project__in=[slug, ""] if is_tenant_admin else [slug])
    filters = TrailFilters(request.GET)
    if filters.is_valid() and (words := filters.cleaned_data["q"]):
        entries = entries.filter(_matching(words))
    page = Paginator(entries.order_by("-number"), PAGE_SIZE).get_page(request.GET.get("page"))
    people = trail.people_in(entry.actor + entry.what for entry in page)
    context = {
        "project": project,
        "filters": filters,
        "page": page,
        "rows": [(it, trail.with_names(it.actor, people), trail.with_names(it.what, people)) for it in page],
        "is_tenant_admin": is_tenant_admin,
    }
    return render(request, "projects/trail.html", context)


def _matching(words: str) -> Q:
    """An entry holds a person's reference in place of their name."""
    named = User.objects.filter(username__icontains=words).order_by(Length("username"))[:PEOPLE_SEARCHED]
    mentions = [(f"{field}__contains", trail.mention(user)) for user in named for field in ("actor", "what")]
    by_token = Q(actor__icontains=words) & ~Q(actor__startswith="{")
    return Q(*((f"{name}__icontains", words) for name in SEARCHED), *mentions, by_token, _connector=Q.OR)


@require_POST
def check(request: HttpRequest, tenant: str, slug: str) -> HttpResponse:
    project = get_project(signed_in(request), tenant, slug)
    require_admin(signed_in(request), project.tenant)
    try:
        messages.success(request, f"The trail is whole: all {trail.check_trail(project.tenant)} entries are genuine.")
    except NotGenuine as error:
        messages.error(request, f"The trail is broken. {error}")
    return redirect("audit-trail", tenant, slug)


@require_safe
def export(request: HttpRequest, tenant: str, slug: str) -> HttpResponse:
    project = get_project(signed_in(request), tenant, slug)
    require_admin(signed_in(request), project.tenant)
    return attachment(trail.export_trail(project.tenant), f"{tenant}-audit-trail.json", "application/json")
