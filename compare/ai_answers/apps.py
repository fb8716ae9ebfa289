from django.apps import AppConfig


class AiAnswersConfig(AppConfig):
    name = "compare.ai_answers"
    label = "answers"  # tables, migrations and backups go by it
