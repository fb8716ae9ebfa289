"""When to ask a forge again."""

from datetime import timedelta

from django.utils import timezone

from audits.integrations.forges.errors import ForgeError, RateLimited
from audits.integrations.models import Connection

LONGEST_BACKOFF_SECONDS = 300


def pause_left(connection: Connection) -> timedelta | None:
    left = connection.paused_until - timezone.now() if connection.paused_until else timedelta()
    return left if left > timedelta() else None


def delay_after(error: ForgeError, connection: Connection, tries: int) -> timedelta:
    """A rate limit is the token's, so it pauses all of the repository's work."""
    if not isinstance(error, RateLimited):
        return timedelta(seconds=min(2 ** min(tries + 1, 10), LONGEST_BACKOFF_SECONDS))
    delay = timedelta(seconds=error.seconds)
    Connection.objects.filter(pk=connection.pk).update(paused_until=timezone.now() + delay)
    return delay
