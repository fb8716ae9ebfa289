from typing import Any

from audits.engine.documents.pdf.tagger.model import Tagging
from audits.tag_editor.models import Draft, TagJob
from audits.tag_editor.state import state_of
from studio.celery import app
from studio.files.blobs import store_blobs
from studio.jobs.child import Children
from studio.jobs.lease import Lease
from studio.jobs.perform import perform

DEADLINE_SECONDS = 1800  # above the engine's own limits, which give a better message

taggers = Children("audits.tag_editor.engine_child")


@app.task(name=TagJob.task_name)
def work_on_tags(job_id: int) -> None:
    """A duplicate message does nothing. After a crash it starts again."""
    perform(TagJob, job_id, work)


def work(lease: Lease[TagJob]) -> None:
    draft = lease.job.draft
    tenant = draft.file.run.trace.project.tenant
    if lease.job.revision is None:
        assert draft.file.source
        source, reading = store_blobs(tenant, _ask(lease, data=draft.file.source.read()))
        with lease.finishing():
            Draft.objects.filter(pk=draft.pk).update(source=source, reading=reading)
    else:
        # If the draft has moved on, so has its revision, and this job's file is never handed out.
        assert draft.source
        [output] = store_blobs(tenant, [_ask(lease, data=draft.source.read(), tagging=_tagging(lease.job))])
        with lease.finishing(output=output):
            pass


def _tagging(job: TagJob) -> Tagging:
    state = state_of(job.draft)
    return Tagging(
        digest=state.reading.digest,
        blocks=[it.block for it in state.entries],
        inferred=state.inferred,
        confirmed=job.confirmed,
        claims_pdfua=job.claims_pdfua,
        title=state.title,
        language=state.language,
    )


def _ask(lease: Lease[TagJob], **request: Any) -> Any:
    return taggers.call(request, lambda _progress: None, DEADLINE_SECONDS, lease.check)
