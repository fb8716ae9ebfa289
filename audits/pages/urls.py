from django.urls import include, path

from audits.pages.views import criteria, new_site_audit, page

run_patterns = [
    path("pages/<int:file_id>/", page.show, name="page-view"),
    path("pages/<int:file_id>/screenshot.webp", page.screenshot, name="page-screenshot"),
    path("criteria/", criteria.show, name="criteria"),
    path("criteria/draft.docx", criteria.draft, name="conformance-draft"),
]

urlpatterns = [
    path("audits/new/site/", new_site_audit.show, name="new-site-audit"),
    path("projects/<slug:tenant>/<slug:project>/traces/<trace_id:trace_id>/runs/<int:number>/", include(run_patterns)),
]
