from django.urls import path

from audits.captures import views
from audits.shared.urls import RUN

urlpatterns = [
    path(RUN + "pages/<int:file_id>/", views.show, name="page-view"),
    path(RUN + "pages/<int:file_id>/screenshot.webp", views.screenshot, name="page-screenshot"),
]
