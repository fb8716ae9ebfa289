from django.apps import AppConfig


class AiAnswersConfig(AppConfig):
    name = "compare.ai_answers"
    label = "answers"  # table names, migrations and backups use this label
