from django.apps import AppConfig


class AuditsConfig(AppConfig):
    name = "audits"

    def ready(self) -> None:
        from audits.releases.declaring import review_open_releases
        from audits.runs.signals import gate_changed

        gate_changed.connect(review_open_releases)
