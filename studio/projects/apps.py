from django.apps import AppConfig
from django.db.models.signals import pre_delete


class ProjectsConfig(AppConfig):
    name = "studio.projects"

    def ready(self) -> None:
        from studio.projects.erasure import forget_name
        from studio.projects.models import User

        pre_delete.connect(forget_name, sender=User)
