from django.urls import include, path

from audits.integrations import views
from audits.integrations.webhook import webhook

of_project = [
    path("", views.show, name="pull-requests"),
    path("connect/", views.connect, name="connect-repository"),
    path("test/", views.test, name="test-repository"),
    path("token/", views.replace_token, name="replace-repository-token"),
    path("secret/", views.replace_secret, name="replace-repository-secret"),
    path("disconnect/", views.disconnect, name="disconnect-repository"),
    path("check/", views.check, name="check-repository"),
]
urlpatterns = [
    path("projects/<slug:tenant>/<slug:project>/pull-requests/", include(of_project)),
    path("hooks/<uuid:key>", webhook, name="forge-webhook"),
]
