from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from audits.models import Trace
from studio.projects.access import lock_project


@contextmanager
def locked(trace: Trace) -> Iterator[None]:
    """Makes reviewers, workers and senders take turns. `trace` is read afresh; read the rest inside."""
    with transaction.atomic():
        lock_project(trace.project)
        trace.refresh_from_db(fields=["latest_run", "held_because", "requires_override"])
        yield
