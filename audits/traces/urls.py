from django.urls import path

from audits.shared.urls import FINDING, PROJECT, RUN, TRACE
from audits.traces.triage import bulk_views
from audits.traces.triage import views as triage
from audits.traces.views import (
    criteria,
    document,
    finding,
    folders,
    home,
    new_audit,
    new_site_audit,
    remove_files,
    trace,
    trace_list,
)

urlpatterns = [
    path("", home.show, name="home"),
    path("audits/new/", new_audit.show, name="new-audit"),
    path("traces/", trace_list.show, name="traces"),
    path("audits/new/site/", new_site_audit.show, name="new-site-audit"),
    path(PROJECT + "settings/folders/", folders.show, name="folders"),
    path(PROJECT + "settings/folders/<int:folder_id>/rename/", folders.change, name="rename-folder"),
    path(PROJECT + "settings/folders/<int:folder_id>/remove/", folders.change, {"removes": True}, name="remove-folder"),
    path(TRACE, trace.show, name="trace"),
    path(TRACE + "live/", trace.live, name="trace-live"),
    path(TRACE + "retry/", trace.retry, name="trace-retry"),
    path(TRACE + "remove-files/", remove_files.show, name="remove-files"),
    path(TRACE + "notes/", triage.note, name="leave-note"),
    path(RUN, trace.show, name="run"),
    path(RUN + "downloads/<str:name>", trace.download, name="run-download"),
    path(RUN + "cancel/", trace.cancel, name="cancel-run"),
    path(RUN + "documents/<int:file_id>/", document.show, name="document"),
    path(RUN + "documents/<int:file_id>/pages/<int:page_number>.png", document.page, name="document-page"),
    path(RUN + "findings/selected/", bulk_views.selected, name="selected-findings"),
    path(RUN + "criteria/", criteria.show, name="criteria"),
    path(RUN + "criteria/draft.docx", criteria.draft, name="conformance-draft"),
    path(FINDING, finding.show, name="finding"),
    path(FINDING + "picture.png", finding.picture, name="finding-picture"),
    path(FINDING + "answer/", triage.settle, name="settle-finding"),
    path(FINDING + "owner/", triage.assign, name="assign-finding"),
]
