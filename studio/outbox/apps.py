from django.apps import AppConfig


class OutboxConfig(AppConfig):
    name = "studio.outbox"

    def ready(self) -> None:
        # These import models, which exist only now.
        from studio.outbox.deliveries import queue_event
        from studio.timeline.events import event_recorded

        event_recorded.connect(queue_event)
