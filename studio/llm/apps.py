from django.apps import AppConfig


class LlmConfig(AppConfig):
    name = "studio.llm"
    label = "model"  # table names, migrations and backups use this label
