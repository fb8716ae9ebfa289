from compare.models import TargetJob
from compare.runs.execute import execute
from studio.celery import app
from studio.jobs.perform import perform


@app.task(name=TargetJob.task_name)
def compare_target(job_id: int) -> None:
    """A duplicate message finds the job claimed and does nothing. After a crash, the sweeper queues it again."""
    perform(TargetJob, job_id, execute)
