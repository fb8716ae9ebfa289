from django.apps import AppConfig


class LlmConfig(AppConfig):
    name = "studio.llm"
    label = "model"  # tables, migrations and backups go by it
