from django.urls import path

from studio.telemetry.views import metrics

urlpatterns = [path("metrics", metrics, name="metrics")]
