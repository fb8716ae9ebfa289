from django.apps import AppConfig


class AuditsConfig(AppConfig):
    name = "audits"

    def ready(self) -> None:
        from audits.releases.declaring import review_open_releases
        from audits.runs.signals import gate_changed
        from audits.telemetry import on_event, on_job_span
        from studio.telemetry.jobs import job_span_began
        from studio.timeline.events import event_recorded

        gate_changed.connect(review_open_releases)
        event_recorded.connect(on_event)
        job_span_began.connect(on_job_span)
