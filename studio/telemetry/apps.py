from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import post_save


class TelemetryConfig(AppConfig):
    name = "studio.telemetry"

    def ready(self) -> None:
        # These import models, which exist only now.
        from studio.jobs.models import Job
        from studio.telemetry.jobs import remember_origin
        from studio.telemetry.spans import start_exporting

        if settings.EXPORTS_SPANS:
            start_exporting()
            for model in apps.get_models():
                if issubclass(model, Job):
                    post_save.connect(remember_origin, model)
