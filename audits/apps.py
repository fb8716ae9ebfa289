from django.apps import AppConfig
from django.db.models.signals import post_save


class AuditsConfig(AppConfig):
    name = "audits"

    def ready(self) -> None:
        from audits.gate.listing import on_project_saved, on_run_failed
        from audits.releases.declaring import review_open_releases
        from audits.runs.submit import on_retry_requested
        from audits.signals import gate_changed, retry_requested, run_failed
        from audits.telemetry import on_event, on_job_span
        from studio.jobs.tracing import job_span_began
        from studio.timeline.events import event_recorded

        gate_changed.connect(review_open_releases)
        run_failed.connect(on_run_failed)
        retry_requested.connect(on_retry_requested)
        post_save.connect(on_project_saved, sender="projects.Project")
        event_recorded.connect(on_event)
        job_span_began.connect(on_job_span)
