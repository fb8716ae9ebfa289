from django.urls import URLPattern, URLResolver, include, path

from studio.outbox import views

one_webhook = [
    path("", views.show, name="webhook"),
    path("edit/", views.change, name="change-webhook"),
    path("pause/", views.set_paused, {"is_paused": True}, name="pause-webhook"),
    path("resume/", views.set_paused, {"is_paused": False}, name="resume-webhook"),
    path("secret/", views.replace_secret, name="replace-webhook-secret"),
    path("remove/", views.remove, name="remove-webhook"),
    path("test/", views.send_test, name="test-webhook"),
    path("redeliver/", views.redeliver_undelivered, name="redeliver-webhook"),
    path("deliveries/<int:delivery_id>/", views.show_delivery, name="webhook-delivery"),
    path("deliveries/<int:delivery_id>/redeliver/", views.redeliver, name="redeliver-webhook-delivery"),
]
webhooks: list[URLPattern | URLResolver] = [
    path("", views.listing, name="webhooks"),
    path("new/", views.create, name="new-webhook"),
    path("<int:webhook_id>/", include(one_webhook)),
]
urlpatterns = [path("projects/<slug:tenant>/<slug:slug>/settings/webhooks/", include(webhooks))]
