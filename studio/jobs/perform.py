import logging
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections

from studio.files.errors import UploadRefused
from studio.jobs.child import ChildCrashed, ChildRefused, ShuttingDown
from studio.jobs.fitness import doubt
from studio.jobs.lease import J, Lease, LeaseLost
from studio.jobs.tracing import job_span

logger = logging.getLogger(__name__)


def perform(model: type[J], job_id: int, work: Callable[[Lease[J]], None]) -> None:
    """Claims a job and does its work, which ends by writing inside `lease.finishing()`."""
    try:
        if lease := Lease.claim(model, job_id):
            with suppress(LeaseLost), lease.kept_alive(), job_span(lease.job):
                attempt(lease, work)
    finally:
        close_old_connections()


def attempt(lease: Lease[J], work: Callable[[Lease[J]], None]) -> None:
    try:
        work(lease)
    except ChildRefused as refusal:
        lease.fail(str(refusal))
    except UploadRefused as refusal:
        if isinstance(refusal.__cause__, OSError):
            _step_aside(lease, refusal.__cause__)
        else:
            lease.fail(str(refusal))
    except ChildCrashed as crash:
        doubt(lease.job.waits_in)
        lease.requeue_or_fail(str(crash))
    except ShuttingDown:
        lease.hand_back()
    except (LeaseLost, OperationalError, InterfaceError):
        raise  # with the database away, the lease runs out and the sweeper requeues the job
    except OSError as error:
        _step_aside(lease, error)
    except Exception:
        logger.exception("%s failed.", lease.job)
        lease.fail("The studio met an unexpected error. Its log has the details.")


def _step_aside(lease: Lease[J], error: OSError) -> None:
    """A worker whose disk is full would otherwise use up every job's attempts before a sound one got to them."""
    logger.warning("%s could not read or write a file: %s", lease.job, error)
    lease.requeue_or_fail(f"A file could not be read or written: {error.strerror or 'the storage failed'}.")
    time.sleep(settings.JOB_LEASE_SECONDS / 4)
