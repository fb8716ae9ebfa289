"""A duplicate message does nothing. After a crash the model is asked again, unless its answer was stored."""

from audits.ai_drafts.describing import describe
from audits.ai_drafts.models import Description, Rewrite
from audits.ai_drafts.rewriting.work import rewrite_and_audit
from studio.celery import app
from studio.llm.asking import perform_request


@app.task(name=Description.task_name)
def draft_description(description_id: int) -> None:
    perform_request(Description, description_id, describe)


@app.task(name=Rewrite.task_name)
def propose_rewrite(rewrite_id: int) -> None:
    perform_request(Rewrite, rewrite_id, rewrite_and_audit)
