import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.dispatch import Signal
from redis import RedisError

from studio.projects.access import Actor
from studio.projects.models import Project, User
from studio.timeline.models import Event, Timeline

logger = logging.getLogger(__name__)

# Sent with `event`, inside the transaction that stores it.
event_recorded = Signal()


def record(timeline: Timeline, name: str, message: str, data: dict[str, Any], actor: Actor | None = None) -> Event:
    """Appends an event. It is counted, logged, announced and sent only if the surrounding transaction commits."""
    with transaction.atomic(savepoint=False):
        event = Event.objects.create(
            timeline=timeline,
            name=name,
            message=message,
            data=data,
            user=actor if isinstance(actor, User) else None,
            actor_name=str(actor or ""),
        )
        transaction.on_commit(lambda: _log(event))
        event_recorded.send(Event, event=event)
    announce_change(timeline.pk)
    return event


def record_in_project(project: Project, name: str, message: str, actor: Actor | None = None, **data: Any) -> Event:
    """For what happens on no trace, such as a release of files that no run has audited."""
    timeline, _ = Timeline.objects.get_or_create(project=project, is_of_project=True)
    return record(timeline, name, message, {"tenantId": project.tenant.slug} | data, actor)


def announce_change(timeline_id: int) -> None:
    """Tells open pages to look again. They also poll, so a lost message only delays them."""

    def send() -> None:
        try:
            async_to_sync(get_channel_layer().group_send)(group_name(timeline_id), {"type": "timeline.changed"})
        except RedisError as error:
            logger.warning("Open pages were not told of a change: %s", error)

    transaction.on_commit(send, robust=True)


def group_name(timeline_id: int) -> str:
    return f"timeline-{timeline_id}"


def _log(event: Event) -> None:
    subject = event.data.get("traceId", event.timeline)
    one_line = " ".join(event.message.splitlines())  # a person's note must not pass for further log lines
    logger.info("%s %s: %s", subject, event.name, one_line, extra={"fields": event.data | {"event": event.name}})
