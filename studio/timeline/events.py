import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

from studio.projects.access import Actor
from studio.projects.models import User
from studio.timeline.models import Event, Timeline

logger = logging.getLogger(__name__)


def record(timeline: Timeline, name: str, message: str, data: dict[str, Any], actor: Actor | None = None) -> None:
    """Appends an event. It is logged and announced only if the surrounding transaction commits."""
    Event.objects.create(
        timeline=timeline,
        name=name,
        message=message,
        data=data,
        user=actor if isinstance(actor, User) else None,
        actor_name=str(actor or ""),
    )
    transaction.on_commit(lambda: logger.info("%s %s: %s", data.get("traceId", timeline), name, message))
    announce_change(timeline.pk)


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
