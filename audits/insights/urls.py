from django.urls import path

from audits.insights.views import findings, portfolio, project

PROJECT = "projects/<slug:tenant>/<slug:project>/insights/"

urlpatterns = [
    path("insights/", portfolio.show, name="insights"),
    path("insights/tenants/<slug:tenant>/findings/", findings.of_tenant, name="tenant-insights-findings"),
    path(PROJECT, project.show, name="project-insights"),
    path(f"{PROJECT}findings/", findings.of_project, name="project-insights-findings"),
    path(f"{PROJECT}exports/<str:name>", project.download, name="project-insights-export"),
]
