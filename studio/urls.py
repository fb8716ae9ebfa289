from django.contrib import admin
from django.urls import include, path

from studio.web.api import api
from studio.web.health import healthz

admin.site.site_header = admin.site.site_title = "Accessibility Studio admin"

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("", include("studio.projects.urls")),
    path("", include("audits.urls")),
    path("", include("audits.repairs.urls")),
    path("", include("audits.insights.urls")),
    path("", include("compare.urls")),
]
