from django.apps import AppConfig


class SsoConfig(AppConfig):
    name = "studio.sso"
    verbose_name = "Single sign-on"
