"""A file that cannot be audited fails alone, with the cause."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from audits.engine.errors import AuditError, FileError, PageLost, TimedOut
from audits.engine.limits import MOST_LOSSES, SECOND_TRY_FACTOR
from audits.engine.options import AuditOptions
from audits.engine.sightings import Examination
from studio.jobs.slowdown import slowdown

logger = logging.getLogger(__name__)


@contextmanager
def failing_alone(examination: Examination) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        examination.failure = str(error)
        examination.has_timed_out, examination.was_lost = isinstance(error, TimedOut), isinstance(error, PageLost)
    except RecursionError:
        examination.failure = "The file is nested too deeply to be read."
    except AuditError:
        raise
    except Exception as error:
        logger.exception("Auditing %s failed", examination.path)
        examination.failure = f"A fault in the studio stopped this file's audit: {error!r}"


async def with_more_tries(
    attempt: Callable[[AuditOptions], Awaitable[Examination | None]], options: AuditOptions
) -> Examination | None:
    """A file that times out is tried once more, with more time. One whose browser is lost is tried on a new one."""
    losses, had_more_time = 0, False
    while examination := await attempt(options):
        losses += examination.was_lost
        if examination.has_timed_out and not had_more_time:
            deadline = options.file_deadline * SECOND_TRY_FACTOR * slowdown()
            options, had_more_time = replace(options, file_deadline=deadline), True
        elif not examination.was_lost:
            break
        elif losses == MOST_LOSSES:
            examination.failure = f"{examination.failure} That happened {losses} times. Is the machine short of memory?"
            break
        logger.warning("%s is tried again. %s", examination.path, examination.failure)
    return examination
