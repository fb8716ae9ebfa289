import threading
import time

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection

from audits.gate.standing import gate_of
from audits.models import Release, Run, RunChunk
from audits.releases.declaring import declare_release, hashes_of
from audits.runs.cancel import RunEnded, cancel
from audits.runs.execute import engines
from audits.runs.submit import retry
from audits.tasks import run_audit
from studio.audit_log.models import Entry
from studio.jobs.lease import Lease, LeaseLost
from tests.support.samples import CLEAN
from tests.support.turns import claim_next, do

ENDLESS = "<p>Busy</p><script>while (true);</script>"


def test_a_cancelled_run_never_passes_and_says_who_cancelled_it(queue, people):
    run = cancel(people["developer"], queue({"a.html": CLEAN}))

    assert (run.state, run.status, run.error) == ("failed", "incomplete", "Cancelled by developer.")
    assert not gate_of(run.trace).approved
    assert run.trace.timeline.events.get(name="AuditCancelled").user == people["developer"]
    assert claim_next() is None
    assert retry(people["developer"], run.trace).number == 2


@pytest.mark.parametrize("name", ["viewer", "outsider"])
def test_who_may_not_cancel(queue, people, name):
    run = queue({"a.html": CLEAN})

    with pytest.raises(PermissionDenied):
        cancel(people[name], run)
    assert Run.objects.get().state == "queued"


def test_a_run_that_has_ended_stays_as_it_is(queue, people):
    run = queue({"a.html": CLEAN})
    with Lease.claim(Run, run.pk).finishing(status="passed"):
        pass

    with pytest.raises(RunEnded):
        cancel(people["developer"], run)
    assert Run.objects.values_list("status", "cancelled_by").get() == ("passed", "")


def test_cancelling_takes_the_chunks_from_their_workers(queue, people, settings, django_capture_on_commit_callbacks):
    settings.CHUNK_FILES = 1
    run = queue({"a.pdf": "1", "b.pdf": "2"})
    do(claim_next())
    held = claim_next()

    with django_capture_on_commit_callbacks(execute=True):
        cancel(people["developer"], run)

    with pytest.raises(LeaseLost):
        held.check()
    assert not RunChunk.objects.exists()


def test_chunks_are_dropped_without_a_query_for_each(queue, settings, django_assert_max_num_queries):
    settings.CHUNK_FILES = 1
    run = queue({f"{number}.pdf": "" for number in range(5)})
    do(claim_next())

    with django_assert_max_num_queries(3):
        run.drop_chunks()
    assert not RunChunk.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_cancelling_stops_an_engine_that_is_busy_and_silent(queue, people):
    engines.close()
    run = queue({"a.html": ENDLESS})
    worker = threading.Thread(target=lambda: (run_audit(run.pk), connection.close()))
    worker.start()
    while not engines._all:
        time.sleep(0.05)
    [engine] = engines._all

    cancel(people["developer"], run)

    worker.join(30)  # the page's own deadline is 60 seconds
    assert not worker.is_alive()
    assert engine.process.poll() is not None
    assert Run.objects.get().error == "Cancelled by developer."


def test_erasing_a_person_takes_their_name_off_the_run_and_its_release(queue, people, project):
    run = queue({"a.html": CLEAN}, environment="production")
    declare_release(people["admin"], project, "1.0", "production", hashes_of(run))
    cancel(people["developer"], run)

    people["developer"].delete()

    kept = [Run.objects.values().get(), *run.trace.timeline.events.values()]
    kept += [*Entry.objects.values(), *people["admin"].notices.values(), Release.objects.values().get()]
    assert Release.objects.get().state == "incomplete"
    assert "developer" not in str(kept)
