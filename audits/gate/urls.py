from django.urls import path

from audits.gate import views
from audits.shared.urls import PROJECT, RUN

urlpatterns = [
    path(PROJECT + "settings/gate/", views.show, name="gate-settings"),
    path(PROJECT + "settings/gate/project/", views.set_options, name="project-options"),
    path(PROJECT + "settings/gate/tenant/", views.set_options, {"of_tenant": True}, name="tenant-options"),
    path(PROJECT + "settings/gate/unpin/", views.unpin, name="unpin-baseline"),
    path(PROJECT + "settings/gate/accept/", views.accept, name="accept-debt"),
    path(RUN + "baseline/", views.pin, name="pin-baseline"),
]
