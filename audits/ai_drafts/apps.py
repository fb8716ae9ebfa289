from django.apps import AppConfig


class AiDraftsConfig(AppConfig):
    name = "audits.ai_drafts"
    label = "drafts"  # tables, migrations and backups go by it

    def ready(self) -> None:
        from audits.ai_drafts.marks import add_artifacts
        from audits.signals import artifacts_requested

        artifacts_requested.connect(add_artifacts)
