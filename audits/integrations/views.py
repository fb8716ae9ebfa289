"""The Pull requests page of a project."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from audits.integrations import connecting
from audits.integrations.forms import CheckForm, ConnectForm, TokenForm
from audits.integrations.models import Connection
from audits.integrations.pacing import pause_left
from audits.integrations.verdicts import verdict_on
from studio.projects.access import get_project, has_role, require_admin, require_role, signed_in
from studio.projects.models import Project, Role
from studio.web.forms import refusals_as_messages, refusals_on

PULL_REQUESTS_SHOWN = DELIVERIES_SHOWN = 20


@require_safe
def show(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    return _page(request, get_project(signed_in(request), tenant, project))


@require_POST
@never_cache
@sensitive_post_parameters()
def connect(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    chosen = get_project(signed_in(request), tenant, project)
    require_admin(signed_in(request), chosen)
    form = ConnectForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            studio_url = request.build_absolute_uri("/")
            secret = connecting.connect(signed_in(request), chosen, studio_url=studio_url, **form.cleaned_data)
            return _page(request, chosen, secret=secret)
    return _page(request, chosen, connect_form=form)


@require_POST
def test(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    connection = _connection(request, tenant, project)
    with refusals_as_messages(request):
        messages.success(request, connecting.try_connection(signed_in(request), connection))
    return redirect(connection)


@require_POST
@sensitive_post_parameters()
def replace_token(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    connection, form = _connection(request, tenant, project), TokenForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            connecting.replace_token(signed_in(request), connection, form.cleaned_data["token"])
            messages.success(request, "The new token works, and is saved.")
            return redirect(connection)
    return _page(request, connection.project, token_form=form)


@require_POST
@never_cache
def replace_secret(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    connection = _connection(request, tenant, project)
    return _page(request, connection.project, secret=connecting.replace_secret(signed_in(request), connection))


@require_POST
def disconnect(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    connection = _connection(request, tenant, project)
    connecting.disconnect(signed_in(request), connection)
    messages.success(request, f"{connection} is disconnected. Delete its webhook there too.")
    return redirect(connection)


@require_POST
def check(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    connection, form = _connection(request, tenant, project, Role.DEVELOPER), CheckForm(request.POST)
    if not form.is_valid():
        return _page(request, connection.project, check_form=form)
    delivery = connecting.check_now(signed_in(request), connection, form.cleaned_data["number"])
    messages.success(request, f"The studio is fetching {delivery.subject}.")
    return redirect(connection)


def _connection(request: HttpRequest, tenant: str, project: str, at_least: Role = Role.ADMIN) -> Connection:
    chosen = get_project(signed_in(request), tenant, project)
    require_role(signed_in(request), chosen, at_least)
    return connecting.connection_of(chosen)


def _page(request: HttpRequest, project: Project, **extra: Any) -> HttpResponse:
    connection = Connection.objects.select_related("project__tenant").filter(project=project).first()
    context: dict[str, Any] = {
        "project": project,
        "connection": connection,
        "is_admin": has_role(signed_in(request), project, Role.ADMIN),
        "may_check": has_role(signed_in(request), project, Role.DEVELOPER),
        "origins": settings.GIT_ORIGINS,
        "connect_form": ConnectForm(),
        "token_form": TokenForm(),
        "check_form": CheckForm(),
    }
    if connection:
        pulls = connection.pull_requests.filter(is_open=True).exclude(head=None).select_related("head")
        page = Paginator(pulls.order_by("-number"), PULL_REQUESTS_SHOWN).get_page(request.GET.get("page"))
        deliveries = connection.listed_deliveries().select_related("run__trace__project__tenant")
        context |= {
            "noun": connection.forge_class.noun,
            "service": connection.forge_class.name,
            "is_paused": bool(pause_left(connection)),
            "poll": connection.last_poll(),
            "page": page,
            "pulls": [(pull, check, verdict_on(check)) for pull in page if (check := pull.newest_check())],
            "deliveries": deliveries[:DELIVERIES_SHOWN],
        }
    return render(request, "integrations/settings.html", context | extra)
