from django.apps import AppConfig


class InsightsConfig(AppConfig):
    name = "audits.insights"

    def ready(self) -> None:
        from audits.insights.writing.receiver import on_run_finished, on_run_rejudged
        from audits.signals import run_finished, run_rejudged

        run_finished.connect(on_run_finished, dispatch_uid="insights")
        run_rejudged.connect(on_run_rejudged, dispatch_uid="insights")
