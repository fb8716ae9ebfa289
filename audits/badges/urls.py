from django.urls import path

from audits.badges import views
from audits.shared.urls import PROJECT, TRACE

urlpatterns = [
    path("badges/<slug:key>.svg", views.picture, name="badge"),
    path(PROJECT + "settings/badges/", views.index, name="badges"),
    path(PROJECT + "settings/badges/<int:badge_id>/remove/", views.remove, name="remove-badge"),
    path(TRACE + "badge/", views.for_trace, name="trace-badge"),
]
