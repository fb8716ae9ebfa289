from django.apps import AppConfig


class IntegrationsConfig(AppConfig):
    name = "audits.integrations"

    def ready(self) -> None:
        # These import models, which exist only now.
        from audits.integrations.checks import give_up
        from audits.integrations.verdicts import on_standing_requested
        from audits.integrations.waking import on_gate_changed
        from audits.signals import delivery_failed, gate_changed, standing_requested

        gate_changed.connect(on_gate_changed)
        standing_requested.connect(on_standing_requested)
        delivery_failed.connect(give_up)
