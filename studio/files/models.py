from collections.abc import Iterator

from django.core.files.storage import default_storage
from django.db import models
from django.utils import timezone

from studio.files.limits import PIECE_BYTES
from studio.projects.models import Tenant


class Blob(models.Model):
    """Bytes, stored once for each tenant under their SHA-256."""

    tenant = models.ForeignKey(Tenant, models.PROTECT, related_name="+")
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()
    storage_name = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)
    stored_at = models.DateTimeField(default=timezone.now)  # the last time; retention spares what was just stored again

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "sha256"], name="blob_once_per_tenant")]

    def __str__(self) -> str:
        return self.sha256

    def read(self) -> bytes:
        with default_storage.open(self.storage_name) as stream:
            return stream.read()

    def pieces(self) -> Iterator[bytes]:
        with default_storage.open(self.storage_name) as stream:
            yield from stream.chunks(PIECE_BYTES)
