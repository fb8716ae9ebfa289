from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from audits.engine.documents.formats import ENDINGS
from audits.engine.limits import MAX_RESOURCE_BYTES
from audits.gate.documents import holds_only_documents
from audits.models import Branch
from audits.runs.submit import submit
from audits.shared.lookup import traces_of
from audits.traces.views.new_audit_form import NewAuditForm
from studio.files import limits
from studio.files.errors import UploadRefused
from studio.projects.access import administered_tenants, projects_of, signed_in
from studio.projects.models import Role

# For the page's script, which refuses before sending what the server would refuse after.
BROWSER_LIMITS = {
    "files": limits.MAX_FILES,
    "documentBytes": limits.MAX_FILE_BYTES,
    "otherBytes": min(limits.MAX_FILE_BYTES, MAX_RESOURCE_BYTES),
    "documentEndings": [ending for endings in ENDINGS.values() for ending in endings],
    "uploadBytes": limits.MAX_UPLOAD_BYTES,
    "toolFolders": sorted(limits.TOOL_FOLDERS),
}
FOLDERS_OFFERED = 100
CARRIED_OVER = (
    "fix_mode",
    "profile",
    "dialect",
    "environment",
    "branch",
)  # from a trace's last run to its next version


def show(request: HttpRequest) -> HttpResponse:
    projects = projects_of(signed_in(request), Role.DEVELOPER)
    if request.method != "POST":
        return _page(request, NewAuditForm(projects=projects, initial=request.GET.dict()))
    form = NewAuditForm(request.POST, projects=projects)
    is_htmx = "HX-Request" in request.headers
    if form.is_valid():
        uploads = request.FILES.getlist("files")
        try:
            files = form.incoming_files(uploads)
            run = submit(signed_in(request), form.chosen_project, files, form.run_request(uploads, files))
        except UploadRefused as refusal:
            form.add_error(None, str(refusal))
        else:
            url = run.trace.get_absolute_url()
            return HttpResponseClientRedirect(url) if is_htmx else redirect(url)
    # With HTMX only the errors are swapped in, so the chosen files are not lost.
    return render(request, "design/errors.html", {"form": form}) if is_htmx else _page(request, form)


def _page(request: HttpRequest, form: NewAuditForm) -> HttpResponse:
    user = signed_in(request)
    project, trace_id = form.projects.get(form["project"].value()), form["trace"].value() or ""
    trace = traces_of(user).filter(project=project, trace_id=trace_id).first() if trace_id.isprintable() else None
    if trace and (previous := trace.latest_run):
        form.initial.update({name: getattr(previous, name) for name in CARRIED_OVER}, changed_only=not previous.folders)
    folders = Branch.objects.filter(project__in=form.projects.values(), name="")
    shown = project or next(iter(form.projects.values()), None)
    context = {
        "is_for_documents": shown and holds_only_documents(shown),
        "form": form,
        "trace": trace,
        "folders": folders.order_by("-updated_at").values_list("folder", flat=True)[:FOLDERS_OFFERED],
        "limits": BROWSER_LIMITS,
        "may_create_projects": administered_tenants(user).exists(),
    }
    return render(request, "audits/new_audit.html", context)
