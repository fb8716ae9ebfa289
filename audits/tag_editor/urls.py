from django.urls import include, path

from audits.shared.urls import RUN
from audits.tag_editor import views

patterns = [
    path("", views.show, name="tags"),
    path("start/", views.start, name="tags-start"),
    path("correct/", views.correct, name="tags-correct"),
    path("finish/", views.show, {"is_finish": True}, name="tags-finish"),
    path("finish/correct/", views.correct, {"is_finish": True}, name="tags-finish-correct"),
    path("write/", views.write, name="tags-write"),
    path("tagged.pdf", views.download, name="tags-download"),
    path("send/", views.send, name="tags-send"),
]

urlpatterns = [path(RUN + "documents/<int:file_id>/tags/", include(patterns))]
