from django.apps import AppConfig


class RepairsConfig(AppConfig):
    name = "audits.repairs"

    def ready(self) -> None:
        # These import models, which exist only now.
        from audits.repairs.artifacts import add_artifacts
        from audits.repairs.receivers import on_finding_failed, on_run_finished
        from audits.signals import artifacts_requested, finding_failed, run_finished

        run_finished.connect(on_run_finished)
        finding_failed.connect(on_finding_failed)
        artifacts_requested.connect(add_artifacts)
