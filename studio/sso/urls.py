from django.urls import path

from studio.sso import views

urlpatterns = [
    path("sso/", views.start, name="sso-start"),
    path("sso/callback/", views.callback, name="sso-callback"),
    path("sso/connect/", views.connect, name="sso-connect"),
]
