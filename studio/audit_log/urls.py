from django.urls import include, path

from studio.audit_log import views

trail_patterns = [
    path("", views.show, name="audit-trail"),
    path("check/", views.check, name="check-trail"),
    path("export.json", views.export, name="export-trail"),
]

urlpatterns = [
    path("signing-key.pem", views.signing_key, name="signing-key"),
    path("projects/<slug:tenant>/<slug:slug>/trail/", include(trail_patterns)),
]
