from audits.models import Run
from audits.runs.execute import execute
from studio.celery import app
from studio.jobs.perform import perform


@app.task(name=Run.task_name)
def run_audit(run_id: int) -> None:
    """A duplicate message finds the run claimed and does nothing. After a crash, the sweeper queues it again."""
    perform(Run, run_id, execute)
