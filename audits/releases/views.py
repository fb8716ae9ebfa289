from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from audits.gate.catching_up import catch_up
from audits.models import Release
from audits.releases import declaring
from audits.releases.api import archive_of
from audits.shared.lookup import get_run, get_trace
from studio.projects.access import get_project, has_role, require_role, signed_in
from studio.projects.models import Role
from studio.web.forms import NoteField, posted, refusals_on

PAGE_SIZE = 25


class ReleaseForm(forms.Form):
    version = forms.CharField(max_length=100, help_text="Your name for it, such as 2.4.0.")
    environment = forms.CharField(max_length=100, initial="production")


class SignOffForm(forms.Form):
    note = NoteField(label="How were the missing parts checked?")
    run = forms.IntegerField(widget=forms.HiddenInput)


@require_safe
def index(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    chosen = get_project(signed_in(request), tenant, project)
    catch_up(signed_in(request))
    page = Paginator(chosen.releases.order_by("-number"), PAGE_SIZE).get_page(request.GET.get("page"))
    may_declare = has_role(signed_in(request), chosen, Role.DEVELOPER)
    return render(request, "releases/index.html", {"project": chosen, "page": page, "may_declare": may_declare})


def declare(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    user = signed_in(request)
    run = get_run(get_trace(user, **trace_key), number)
    require_role(user, run.trace.project, Role.DEVELOPER)
    if run.is_of_urls:  # a release is made of files
        raise Http404
    form = ReleaseForm(posted(request))
    if form.is_valid():
        hashes = declaring.hashes_of(run)
        return redirect(declaring.declare_release(user, run.trace.project, hashes=hashes, **form.cleaned_data))
    advice = f"It is made of exactly the files that run {run.number} audited, and goes by their verdict."
    context = {"form": form, "heading": "Declare a release", "advice": advice, "origin": run.trace, "verb": "Declare"}
    return render(request, "design/form_page.html", context)


@require_safe
def show(request: HttpRequest, tenant: str, project: str, number: int) -> HttpResponse:
    release = declaring.review_release(_get(request, tenant, project, number))
    return _page(request, release, SignOffForm(initial={"run": release.run_id}))


@require_POST
def sign_off(request: HttpRequest, tenant: str, project: str, number: int) -> HttpResponse:
    release, form = _get(request, tenant, project, number), SignOffForm(request.POST)
    require_role(signed_in(request), release.project, Role.PRODUCT_OWNER)
    if form.is_valid():
        with refusals_on(form):
            declaring.sign_off(signed_in(request), release, form.cleaned_data["run"], form.cleaned_data["note"])
            return redirect(release)
    return _page(request, release, form)


@require_safe
def archive(request: HttpRequest, tenant: str, project: str, number: int) -> HttpResponse:
    return archive_of(_get(request, tenant, project, number))


def _get(request: HttpRequest, tenant: str, project: str, number: int) -> Release:
    return get_object_or_404(get_project(signed_in(request), tenant, project).releases, number=number)


def _page(request: HttpRequest, release: Release, form: SignOffForm) -> HttpResponse:
    context = {
        "release": release,
        "project": release.project,
        "form": form,
        "may_sign_off": has_role(signed_in(request), release.project, Role.PRODUCT_OWNER),
        "partial_files": release.run.files.filter(status="partial") if release.run else [],
    }
    return render(request, "releases/release.html", context)
