from django.urls import path

from compare.ai_answers import views

ANSWERS = "projects/<slug:tenant>/<slug:project>/comparisons/<int:number>/answers/"

urlpatterns = [
    path(ANSWERS, views.listing, name="answers"),
    path(f"{ANSWERS}<int:answer_id>/live/", views.live, name="answer-live"),
]
