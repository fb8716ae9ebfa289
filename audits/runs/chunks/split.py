"""Decides whether a run is large, and if so hands its files to chunks."""

from collections.abc import Iterable, Iterator

import msgspec
from django.conf import settings

from audits.engine.chunks.messages import Listing, Outline
from audits.engine.documents.formats import kind_of
from audits.models import Run, RunChunk
from audits.runs.chunks.execute import queue_join_if_due
from audits.runs.execute import ask_engine, engine_request, execute, options_of, record_start
from studio.files.blobs import store_blobs
from studio.files.limits import MEBIBYTE
from studio.jobs.dispatch import dispatch_many
from studio.jobs.lease import Lease
from studio.jobs.queues import Queue
from studio.jobs.tracing import remember_origin

CHUNK_BYTES = 20 * MEBIBYTE


def execute_or_split(lease: Lease[Run]) -> None:
    run = lease.job
    inputs = run.inputs.filter(is_target=True).order_by("path")
    sizes = {path: size or 0 for path, size in inputs.values_list("path", "blob__size")}
    if len(list(cut(sizes, sizes))) > 1:
        record_start(lease)
        _split(lease, sizes)
    else:
        execute(lease)


def cut(paths: Iterable[str], sizes: dict[str, int]) -> Iterator[list[str]]:
    """In order, into pieces that are limited in files and in bytes. A file over the limit is a piece of its own."""
    piece: list[str] = []
    size = 0
    for path in paths:
        if piece and (len(piece) == settings.CHUNK_FILES or size + sizes[path] > CHUNK_BYTES):
            yield piece
            piece, size = [], 0
        piece.append(path)
        size += sizes[path]
    if piece:
        yield piece


def _split(lease: Lease[Run], sizes: dict[str, int]) -> None:
    run = lease.job
    markup = [path for path in sizes if not kind_of(path)]
    outline = _outline(lease, markup) if markup else Outline()
    listing = Listing(paths=set(run.inputs.exclude(blob=None).values_list("path", flat=True)), walked=outline.walked)
    [listing_blob] = store_blobs(run.trace.project.tenant, [msgspec.msgpack.encode(listing, order="deterministic")])

    page_pieces = list(cut((path for path in markup if path not in outline.included), sizes))
    document_pieces = list(cut(filter(kind_of, sizes), sizes))
    chunks, views_left = [], options_of(run).views
    for paths in page_pieces:
        chunks.append(RunChunk(paths=paths, queue=Queue.BROWSER, views=views_left))
        views_left = max(0, views_left - len(set(paths) - outline.unreadable))
    chunks += [RunChunk(paths=paths, queue=Queue.DOCUMENT) for paths in document_pieces]
    for number, chunk in enumerate(chunks, start=1):
        chunk.run, chunk.number, chunk.listing = run, number, listing_blob

    with lease.delegating():
        for chunk in RunChunk.objects.bulk_create(chunks):
            remember_origin(chunk)
        for queue, pieces in ((Queue.BROWSER, page_pieces), (Queue.DOCUMENT, document_pieces)):
            dispatch_many(run.chunks.filter(queue=queue), queue, workers=len(pieces))
        queue_join_if_due(run, listing_blob.pk)


def _outline(lease: Lease[Run], markup: list[str]) -> Outline:
    with engine_request(lease.job) as request:
        return msgspec.convert(ask_engine(request | {"step": "outline", "paths": markup}, lease.check), Outline)
