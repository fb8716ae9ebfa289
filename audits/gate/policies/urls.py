from django.urls import path

from audits.gate.policies import views
from audits.shared.urls import PROJECT, RUN

urlpatterns = [
    path(PROJECT + "settings/policy/", views.edit, name="policy"),
    path(PROJECT + "settings/policy/tenant/", views.edit, {"of_tenant": True}, name="tenant-policy"),
    path(RUN + "policy/", views.of_run, name="run-policy"),
]
