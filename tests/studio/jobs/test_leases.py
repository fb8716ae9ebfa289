import time
from datetime import timedelta

import pytest
from django.utils import timezone

from audits.models import Run
from studio.jobs.lease import Lease, LeaseLost
from studio.jobs.perform import perform
from studio.jobs.sweeper import sweep
from tests.support.samples import CLEAN


@pytest.fixture
def run(queue):
    return queue({"a.html": CLEAN})


def expire(run):
    Run.objects.update(lease_expires_at=timezone.now() - timedelta(seconds=1))
    sweep()
    run.refresh_from_db()


def test_a_job_is_claimed_once(run):
    assert Lease.claim(Run, run.pk)
    sweep()
    assert Lease.claim(Run, run.pk) is None


def test_a_worker_whose_lease_ran_out_cannot_write(run):
    slow = Lease.claim(Run, run.pk)
    expire(run)
    Lease.claim(Run, run.pk)

    with pytest.raises(LeaseLost), slow.finishing(status="passed"):
        pass

    run.refresh_from_db()
    assert (run.state, run.status, run.attempts) == ("running", "pending", 2)


def test_a_job_that_keeps_dying_is_given_up(run, settings):
    for _ in range(settings.JOB_MAX_ATTEMPTS):
        assert Lease.claim(Run, run.pk)
        expire(run)

    assert (run.state, run.status) == ("failed", "incomplete")
    assert "Gave up after 3 attempts" in run.error


def test_a_job_that_has_ended_never_changes(run):
    lease = Lease.claim(Run, run.pk)
    with lease.finishing(status="blocked"):
        pass
    expire(run)

    with pytest.raises(LeaseLost):
        lease.fail("too late")
    with pytest.raises(TypeError):
        run.save()
    assert (run.state, run.status) == ("finished", "blocked")


@pytest.mark.django_db(transaction=True)
def test_heartbeats_keep_a_long_job_from_the_sweeper(run, settings):
    settings.JOB_LEASE_SECONDS = 1

    def long_work(lease):
        time.sleep(1.6)
        sweep()
        with lease.finishing():
            pass

    perform(Run, run.pk, long_work)

    assert Run.objects.get().state == "finished"


@pytest.mark.django_db(transaction=True)
def test_an_unexpected_error_fails_the_job_and_keeps_none_of_its_result(run):
    def faulty_work(lease):
        with lease.finishing(status="passed"):
            raise KeyError("a bug")

    perform(Run, run.pk, faulty_work)

    assert Run.objects.values_list("state", "status").get() == ("failed", "incomplete")
