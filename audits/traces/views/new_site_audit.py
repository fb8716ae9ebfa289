from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django_htmx.http import HttpResponseClientRedirect

from audits.live_sites.admission import allowed_origins
from audits.runs.submit import submit
from audits.traces.views.site_form import SiteForm
from studio.files.errors import UploadRefused
from studio.projects.access import administered_tenants, projects_of, signed_in
from studio.projects.models import Role


@sensitive_post_parameters()
def show(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    is_htmx = "HX-Request" in request.headers
    form = SiteForm(
        request.POST if request.method == "POST" else None,
        projects=projects_of(user, Role.DEVELOPER),
        initial={"project": request.GET.get("project")},
    )
    if form.is_valid():
        try:
            run = submit(user, form.chosen_project, [], form.run_request())
        except UploadRefused as refusal:
            form.add_error(None, str(refusal))
        else:
            url = run.trace.get_absolute_url()
            return HttpResponseClientRedirect(url) if is_htmx else redirect(url)
    if is_htmx and form.is_bound:  # only the errors are swapped in, so the credentials need not be typed again
        return render(request, "design/errors.html", {"form": form})
    context = {"form": form, "origins": allowed_origins(), "may_create_projects": administered_tenants(user).exists()}
    return render(request, "audits/new_site_audit.html", context)
