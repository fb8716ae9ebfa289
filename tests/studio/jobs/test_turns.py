import threading

import pytest

from audits.models import Run
from studio.cli import main
from studio.jobs import side_queues
from studio.jobs.lease import Lease
from studio.jobs.perform import perform
from studio.jobs.queues import Queue
from studio.jobs.turns import waiting_by_queue
from tests.support.samples import CLEAN
from tests.support.turns import claim_next, do


@pytest.fixture
def split(queue, settings):
    """Queues a run of documents, as so many chunks."""
    settings.CHUNK_FILES = 1

    def split_run(chunks, **request):
        run = queue({f"{number}.pdf": str(number) for number in range(chunks)}, **request)
        do(Lease.claim(Run, run.pk))
        return run

    return split_run


def finish(lease):
    with lease.finishing():
        return lease.job


def test_another_tenants_pull_request_gets_the_next_free_slot(split, queue, other_project):
    split(20)
    claim_next()
    pull_request = queue({"a.html": CLEAN}, to=other_project)

    assert claim_next().job == pull_request


def test_with_one_slot_tenants_alternate(queue, project, other_project):
    for to in [project] * 3 + [other_project] * 3:
        queue({"a.html": CLEAN}, to=to)

    served = [finish(claim_next()).trace.project for _ in range(6)]

    assert served in ([project, other_project] * 3, [other_project, project] * 3)


def test_a_tenants_own_small_runs_pass_its_large_one(split, queue):
    split(20)
    for _ in range(3):
        finish(claim_next())
    pull_request, small = queue({"a.html": CLEAN}), split(2)

    served = [finish(claim_next()) for _ in range(3)]

    assert [getattr(job, "run", job) for job in served] == [pull_request, small, small]


def test_a_worker_takes_only_from_its_queues(queue):
    pages, documents = queue({"a.html": CLEAN, "a.pdf": "1"}), queue({"a.pdf": "1"})

    assert waiting_by_queue() == dict.fromkeys(Queue, 0) | {Queue.BROWSER: 1, Queue.DOCUMENT: 1}
    assert claim_next([Queue.COMPARE]) is None
    assert claim_next([Queue.DOCUMENT]).job == documents
    assert claim_next([Queue.DOCUMENT]) is None
    assert claim_next([Queue.BROWSER]).job == pages


def test_a_side_queue_goes_on_while_the_other_is_held_up(monkeypatch):
    released, delivered = threading.Event(), threading.Event()
    work = {Queue.MODEL: released.wait, Queue.LIGHT: delivered.set}
    monkeypatch.setattr(side_queues, "take_turns", lambda queues: work[queues[0]]())

    with side_queues.serving_side_queues(list(Queue)):
        for queue in [Queue.MODEL] * 5 + [Queue.LIGHT]:
            side_queues.ring(queue)
        assert delivered.wait(20)
        released.set()


@pytest.mark.django_db(transaction=True)
def test_a_failed_write_is_tried_again_and_then_given_up_in_plain_words(queue, settings):
    settings.JOB_LEASE_SECONDS = 0.4
    run = queue({"a.html": CLEAN})

    def write(_lease):
        raise OSError(28, "No space left on device")

    states = [perform(Run, run.pk, write) or Run.objects.get().state for _ in range(3)]

    assert states == ["queued", "queued", "failed"]
    assert "No space left on device" in Run.objects.get().error


def test_an_unknown_queue_is_refused_with_the_choices(capsys):
    with pytest.raises(SystemExit):
        main(["worker", "--queues", "browser,pdf"])

    assert "choose from browser, document, compare" in capsys.readouterr().err
