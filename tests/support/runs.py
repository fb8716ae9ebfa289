import pytest

from audits.gate.judging import gather_evidence
from audits.models import Run
from audits.runs.execute import engines, execute
from audits.runs.request import RunRequest
from audits.runs.store import store_result
from audits.runs.submit import submit
from studio.files.incoming import from_bytes
from studio.jobs.lease import Lease
from studio.projects.access import Operator
from tests.support.samples import as_bytes


@pytest.fixture
def queue(project):
    """Submits files, and leaves the run queued."""

    def queue_run(files, to=project, **request):
        incoming = [from_bytes(path, as_bytes(content)) for path, content in files.items()]
        return submit(Operator.AT_CONSOLE, to, incoming, RunRequest(**request))

    return queue_run


@pytest.fixture(scope="session")
def work():
    """Does a queued run with the real engine, but on the test's own thread and transaction."""

    def do_run(run):
        execute(Lease.claim(Run, run.pk))
        return Run.objects.get(pk=run.pk)

    yield do_run
    engines.close()


@pytest.fixture
def audited(queue, work):
    return lambda files, **request: work(queue(files, **request))


@pytest.fixture
def judged(queue):
    """Stores a run from results made by hand: all that follows the engine is real."""

    def store(*results, beside=None, **request):
        files = {it.path: f"<p>{it.digest}</p>" for it in results} | (beside or {})
        return finish(queue(files, **request), *results)

    return store


def finish(run, *results):
    lease = Lease.claim(Run, run.pk)
    audited = [it for it in results if it.path not in lease.job.excluded]
    store_result(lease, gather_evidence(lease.job, audited), {})
    return Run.objects.get(pk=run.pk)
