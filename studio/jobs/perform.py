import logging
from collections.abc import Callable
from contextlib import suppress

from django.db import OperationalError, close_old_connections

from studio.jobs.child import ChildCrashed, ChildRefused, ShuttingDown
from studio.jobs.lease import J, Lease, LeaseLost

logger = logging.getLogger(__name__)


def perform(model: type[J], job_id: int, work: Callable[[Lease[J]], None]) -> None:
    """Claims a job and does its work, which ends by writing inside `lease.finishing()`."""
    try:
        if lease := Lease.claim(model, job_id):
            with suppress(LeaseLost), lease.kept_alive():
                _attempt(lease, work)
    finally:
        close_old_connections()


def _attempt(lease: Lease[J], work: Callable[[Lease[J]], None]) -> None:
    try:
        work(lease)
    except ChildRefused as refusal:
        lease.fail(str(refusal))
    except ChildCrashed as crash:
        lease.requeue_or_fail(str(crash))
    except ShuttingDown:
        lease.hand_back()
    except (LeaseLost, OperationalError):
        raise  # with the database away, the lease runs out and the sweeper requeues the job
    except Exception:
        logger.exception("%s failed.", lease.job)
        lease.fail("The studio met an unexpected error. Its log has the details.")
