from django.urls import path

from audits.releases import views
from audits.shared.urls import PROJECT, RUN

urlpatterns = [
    path(PROJECT + "releases/", views.index, name="releases"),
    path(PROJECT + "releases/<int:number>/", views.show, name="release"),
    path(PROJECT + "releases/<int:number>/sign-off/", views.sign_off, name="sign-off-release"),
    path(PROJECT + "releases/<int:number>/archive.zip", views.archive, name="release-archive"),
    path(RUN + "release/", views.declare, name="declare-release"),
]
