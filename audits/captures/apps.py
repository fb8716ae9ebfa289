from django.apps import AppConfig


class CapturesConfig(AppConfig):
    name = "audits.captures"
    label = "pages"  # tables, migrations and backups go by it
