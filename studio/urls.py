from django.contrib import admin
from django.urls import include, path

from studio.api.root import api
from studio.notices.views import dismiss
from studio.web.health import healthz

admin.site.site_header = admin.site.site_title = "Accessibility Studio admin"

urlpatterns = [
    path("healthz", healthz, name="health"),
    path("notices/<int:notice_id>/dismiss/", dismiss, name="dismiss-notice"),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("", include("studio.accounts.urls")),
    path("", include("studio.sso.urls")),
    path("", include("studio.audit_log.urls")),
    path("", include("studio.outbox.urls")),
    path("", include("studio.metrics.urls")),
    path("", include("audits.traces.urls")),
    path("", include("audits.gate.urls")),
    path("", include("audits.gate.policies.urls")),
    path("", include("audits.gate.overrides.urls")),
    path("", include("audits.badges.urls")),
    path("", include("audits.releases.urls")),
    path("", include("audits.search.urls")),
    path("", include("audits.repairs.urls")),
    path("", include("audits.insights.urls")),
    path("", include("audits.captures.urls")),
    path("", include("audits.integrations.urls")),
    path("", include("audits.ai_drafts.urls")),
    path("", include("audits.tag_editor.urls")),
    path("", include("compare.urls")),
    path("", include("compare.ai_answers.urls")),
]
