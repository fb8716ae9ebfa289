from audits.models import Run, RunChunk
from audits.runs.chunks.execute import execute_chunk
from audits.runs.chunks.split import execute_or_split
from studio.celery import app
from studio.jobs.perform import perform


@app.task(name=Run.task_name)
def run_audit(run_id: int) -> None:
    """A duplicate message finds the run claimed and does nothing. After a crash, the sweeper queues it again."""
    perform(Run, run_id, execute_or_split)


@app.task(name=RunChunk.task_name)
def run_chunk(chunk_id: int) -> None:
    """Likewise. A crash costs only this chunk's work; if it is given up, so is its run."""
    perform(RunChunk, chunk_id, execute_chunk)
