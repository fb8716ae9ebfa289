"""A file that cannot be audited fails alone, with the cause."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from audits.engine.errors import AuditError, FileError, PageLost, TimedOut
from audits.engine.limits import SECOND_TRY_FACTOR
from audits.engine.options import AuditOptions
from audits.engine.sightings import Examination

logger = logging.getLogger(__name__)


@contextmanager
def failing_alone(examination: Examination) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        examination.failure = str(error)
        examination.deserves_second_try = isinstance(error, TimedOut | PageLost)
    except RecursionError:
        examination.failure = "The file is nested too deeply to be read."
    except AuditError:
        raise
    except Exception as error:
        logger.exception("Auditing %s failed", examination.path)
        examination.failure = f"A fault in the studio stopped this file's audit: {error!r}"


def for_second_try(options: AuditOptions) -> AuditOptions:
    return replace(options, file_deadline=options.file_deadline * SECOND_TRY_FACTOR)
