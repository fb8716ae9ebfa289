from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import post_save


class JobsConfig(AppConfig):
    name = "studio.jobs"

    def ready(self) -> None:
        # These import models, which exist only now.
        from studio.jobs.models import Job
        from studio.jobs.tracing import remember_origin

        if settings.EXPORTS_SPANS:
            for model in apps.get_models():
                if issubclass(model, Job):
                    post_save.connect(remember_origin, model)
