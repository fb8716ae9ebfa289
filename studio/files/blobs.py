import hashlib
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from itertools import islice

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef
from django.utils import timezone

from studio.files.models import Blob
from studio.projects.models import Tenant

BATCH_SIZE = 200
STORED_AT_PRECISION = timedelta(hours=1)
GRACE = timedelta(days=1)


def store_blobs(tenant: Tenant, contents: Iterable[bytes]) -> list[Blob]:
    """One blob for each content, in order. A row is written only after its bytes, so a crash leaves none broken."""
    remaining = iter(contents)
    blobs: list[Blob] = []
    while batch := list(islice(remaining, BATCH_SIZE)):
        blobs += _store_batch(tenant, batch)
    return blobs


def _store_batch(tenant: Tenant, batch: list[bytes]) -> list[Blob]:
    digests = [hashlib.sha256(data).hexdigest() for data in batch]
    stored = Blob.objects.filter(tenant=tenant, sha256__in=digests)
    stored.filter(stored_at__lt=timezone.now() - STORED_AT_PRECISION).update(stored_at=timezone.now())
    known = set(stored.values_list("sha256", flat=True))
    missing = {digest: data for digest, data in zip(digests, batch, strict=True) if digest not in known}
    # Sorted, so that two uploads that share new files take their row locks in the same order.
    Blob.objects.bulk_create([_write(tenant, it, missing[it]) for it in sorted(missing)], ignore_conflicts=True)
    by_digest = {blob.sha256: blob for blob in stored}
    return [by_digest[digest] for digest in digests]


def _write(tenant: Tenant, digest: str, data: bytes) -> Blob:
    name = default_storage.save(f"{tenant.pk}/{digest[:2]}/{digest}", ContentFile(data))
    return Blob(tenant=tenant, sha256=digest, size=len(data), storage_name=name)


def delete_unused_blobs(tenant: Tenant) -> None:
    """Spares what was stored lately: the row that will name it may not be written yet."""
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
