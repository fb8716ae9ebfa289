import hashlib
import io
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef
from django.utils import timezone

from studio.files.limits import MEBIBYTE
from studio.files.models import Blob
from studio.locks import Lock, holding
from studio.projects.models import Tenant

Content = bytes | Path  # a file is streamed

BATCH_SIZE = 200
BATCH_BYTES = 32 * MEBIBYTE
WRITERS = 8  # a bucket takes a round trip or two for each file
STORED_AT_PRECISION = timedelta(hours=1)
GRACE = timedelta(days=1)


def store_blobs(tenant: Tenant, contents: Iterable[Content]) -> list[Blob]:
    """One blob for each content, in order. A row is written only after its bytes, so a crash leaves none broken."""
    return [blob for batch in _batches(contents) for blob in _store_batch(tenant, batch)]


def _batches(contents: Iterable[Content]) -> Iterator[list[Content]]:
    batch, size = [], 0
    for data in contents:
        batch.append(data)
        size += _size_of(data)
        if len(batch) == BATCH_SIZE or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _store_batch(tenant: Tenant, batch: list[Content]) -> list[Blob]:
    digests = [_digest_of(data) for data in batch]
    stored = Blob.objects.filter(tenant=tenant, sha256__in=digests)
    stored.filter(stored_at__lt=timezone.now() - STORED_AT_PRECISION).update(stored_at=timezone.now())
    known = set(stored.values_list("sha256", flat=True))
    missing = {digest: data for digest, data in zip(digests, batch, strict=True) if digest not in known}
    with ThreadPoolExecutor(WRITERS if settings.S3_BUCKET else 1) as writers:
        # Sorted, so that two uploads that share new files take their row locks in the same order.
        written = list(writers.map(lambda digest: _write(tenant, digest, missing[digest]), sorted(missing)))
    Blob.objects.bulk_create(written, ignore_conflicts=True)
    by_digest = {blob.sha256: blob for blob in stored}
    return [by_digest[digest] for digest in digests]


def _write(tenant: Tenant, digest: str, data: Content) -> Blob:
    with _open(data) as content:  # closed, or the bucket's uploader keeps it until garbage is next collected
        name = default_storage.save(f"{tenant.pk}/{digest[:2]}/{digest}", content)
    return Blob(tenant=tenant, sha256=digest, size=_size_of(data), storage_name=name)


def _open(data: Content) -> io.BytesIO | io.BufferedReader:
    return data.open("rb") if isinstance(data, Path) else io.BytesIO(data)


def _size_of(data: Content) -> int:
    return data.stat().st_size if isinstance(data, Path) else len(data)


def _digest_of(data: Content) -> str:
    with _open(data) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def delete_unused_blobs(tenant: Tenant) -> None:
    """Spares what was stored lately: the row that will name it may not be written yet."""
    with holding(Lock.DELETE_FILES, wait=False) as may_delete:  # not while a backup is copying them
        if may_delete:
            _delete_unused(tenant)


def _delete_unused(tenant: Tenant) -> None:
    unused = Blob.objects.filter(tenant=tenant, stored_at__lt=timezone.now() - GRACE)
    for relation in Blob._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            users = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            unused = unused.exclude(Exists(users))
    for key, name in list(unused.values_list("pk", "storage_name")):
        with transaction.atomic():
            # Asked again under the lock, which an upload's update of `stored_at` also takes.
            if blob := unused.select_for_update().filter(pk=key).first():
                blob.delete()
                transaction.on_commit(partial(default_storage.delete, name))
