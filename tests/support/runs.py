import pytest

from audits.models import Run
from audits.runs.execute import engines, execute
from audits.runs.request import RunRequest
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
