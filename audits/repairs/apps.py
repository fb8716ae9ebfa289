from django.apps import AppConfig


class RepairsConfig(AppConfig):
    name = "audits.repairs"

    def ready(self) -> None:
        # These import models, which exist only now.
        from audits.repairs.receivers import on_run_finished
        from audits.runs.signals import run_finished

        run_finished.connect(on_run_finished)
