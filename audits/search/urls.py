from django.urls import path

from audits.search import views

urlpatterns = [
    path("search/", views.show, name="search"),
    path("rules/<str:rule_id>/", views.rule, name="rule"),
]
