from audits.repairs.models import Verification
from audits.repairs.reviewing.verify import verify
from studio.celery import app
from studio.jobs.perform import perform


@app.task(name=Verification.task_name)
def verify_fixes(verification_id: int) -> None:
    """A duplicate message does nothing. After a crash it starts again, and keeps the proposals that were stored."""
    perform(Verification, verification_id, verify)
