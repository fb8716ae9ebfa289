"""What a worker does with a chunk that it has claimed."""

from typing import Any

import msgspec
from django.conf import settings
from django.db.models import F
from msgspec.structs import replace

from audits.engine.chunks.messages import Part
from audits.engine.findings import Audit
from audits.models import Run, RunChunk
from audits.models.chunks import JOIN
from audits.runs.chunks.pictures import store_pictures, take_stand_ins
from audits.runs.execute import ask_engine, conclude, options_of
from studio.files.incoming import Incoming
from studio.files.workspace import workspace
from studio.jobs.dispatch import dispatch
from studio.jobs.lease import Lease, LeaseLost
from studio.jobs.models import JobState
from studio.timeline.events import announce_change


def execute_chunk(lease: Lease[RunChunk]) -> None:
    run = lease.job.run
    if run.has_ended:  # and a crash kept its chunks from being dropped
        run.drop_chunks()
    elif lease.job.number == JOIN:
        _join(lease)
        run.drop_chunks()
    else:
        _examine(lease)


def queue_join_if_due(run: Run, listing_id: int) -> None:
    """Call it with the run's row locked, so that exactly one of the last chunks finds the others finished."""
    if not run.chunks.exclude(state=JobState.FINISHED).exists():
        dispatch(run.chunks.create(number=JOIN, queue=run.queue, listing_id=listing_id))


def _examine(lease: Lease[RunChunk]) -> None:
    chunk = lease.job
    request = {
        "step": chunk.queue,
        "paths": chunk.paths,
        "options": replace(options_of(chunk.run), views=chunk.views),
        "processes": settings.DOCUMENT_PROCESSES,
    }
    part = msgspec.convert(_ask_engine(lease, request), Part)
    pictures = store_pictures(chunk.run.trace.project.tenant, part)
    with lease.finishing(result=msgspec.msgpack.encode(part)):
        if not (run := chunk.locked_run()):
            raise LeaseLost
        chunk.pictures.add(*pictures)
        Run.objects.filter(pk=run.pk).update(files_done=F("files_done") + len(chunk.paths))
        announce_change(chunk.run.trace.timeline_id)
        queue_join_if_due(run, chunk.listing_id)


def _join(lease: Lease[RunChunk]) -> None:
    run = lease.job.run
    request = {
        "step": "join",
        "paths": list(run.inputs.filter(is_target=True).order_by("path").values_list("path", flat=True)),
        "options": options_of(run),
        "parts": list(run.chunks.exclude(number=JOIN).order_by("number").values_list("number", flat=True)),
    }
    audit = msgspec.convert(_ask_engine(lease, request), Audit)
    stored = take_stand_ins(audit)
    conclude(Lease(run), audit, stored)  # the run's lease ends with this, so a second join can store nothing


def _ask_engine(lease: Lease[RunChunk], request: dict[str, Any]) -> Any:
    """Lays out the chunk's own files. The engine asks for each other file, or part, as it comes to need it."""
    chunk, inputs = lease.job, lease.job.run.inputs.select_related("blob")
    own = [Incoming(it.path, it.blob.size, it.blob.pieces) for it in inputs.filter(path__in=chunk.paths) if it.blob]
    with workspace(own) as root:

        def answer(question: dict[str, Any]) -> bytes | None:
            if "part" in question:
                result = chunk.run.chunks.filter(number=question["part"]).values_list("result", flat=True).first()
                if result is None:  # the run has just ended
                    raise LeaseLost
                return bytes(result)
            item = inputs.get(path=question["file"])
            assert item.blob
            (root / item.path).parent.mkdir(parents=True, exist_ok=True)
            with (root / item.path).open("wb") as stream:
                stream.writelines(item.blob.pieces())
            return None

        return ask_engine(request | {"root": str(root), "listing": chunk.listing.read()}, lease.check, answer=answer)
