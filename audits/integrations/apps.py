from django.apps import AppConfig


class IntegrationsConfig(AppConfig):
    name = "audits.integrations"

    def ready(self) -> None:
        # These import models, which exist only now.
        from audits.integrations.waking import on_gate_changed
        from audits.runs.signals import gate_changed

        gate_changed.connect(on_gate_changed)
