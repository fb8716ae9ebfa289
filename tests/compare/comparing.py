from compare.engine.options import Options
from compare.models import TargetJob
from compare.runs import lookup, submit
from compare.runs.execute import execute
from studio.files.incoming import from_bytes
from studio.jobs.child import ChildRefused
from studio.jobs.lease import Lease
from studio.projects.access import Operator
from tests.compare.files import SALES, as_bytes

CHANGED = SALES.replace("760", "800")
REPORT = "South had revenue of 900. North had 1,240 in widgets."


def upload(name, content):
    return from_bytes(name, as_bytes(content))


def queue(actor, project, *files, **options):
    """Each file is (name, content), and the first is the source."""
    source, *targets = (upload(*it) for it in files)
    return submit.submit(actor, project, source, targets, Options(**options))


def work(limit=None):
    """Does queued jobs with the real engine, but on the test's own thread and transaction."""
    for job in TargetJob.objects.filter(state="queued")[:limit]:
        lease = Lease.claim(TargetJob, job.pk)
        try:
            execute(lease)
        except ChildRefused as refusal:
            lease.fail(str(refusal))


def fresh(comparison):
    return lookup.comparisons_of(Operator.AT_CONSOLE).get(pk=comparison.pk)


def targets(comparison):
    return lookup.targets_of(fresh(comparison))


def report(comparison):
    return lookup.report_of(fresh(comparison))
