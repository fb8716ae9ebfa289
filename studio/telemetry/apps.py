from django.apps import AppConfig
from django.conf import settings

from studio.telemetry.spans import start_exporting


class TelemetryConfig(AppConfig):
    name = "studio.telemetry"

    def ready(self) -> None:
        if settings.EXPORTS_SPANS:
            start_exporting()
