from django.apps import AppConfig
from django.db.models.signals import pre_delete


class AccountsConfig(AppConfig):
    name = "studio.accounts"

    def ready(self) -> None:
        from studio.accounts.erasure import forget_name
        from studio.projects.models import User

        pre_delete.connect(forget_name, sender=User)
