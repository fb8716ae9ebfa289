from audits.integrations.models import Delivery, Posting
from studio.celery import app
from studio.jobs.perform import perform


@app.task(name=Delivery.task_name)
def handle_delivery(delivery_id: int) -> None:
    """After a crash it starts again, from the files that it had fetched. It makes its run as it ends, so only once."""
    from audits.integrations.handling import handle  # most studios never need it

    perform(Delivery, delivery_id, handle)


@app.task(name=Posting.task_name)
def post(posting_id: int) -> None:
    """After a crash it may repeat one status. It finds its comment again, and never adds a second."""
    from audits.integrations.posting import post_verdicts

    perform(Posting, posting_id, post_verdicts)
