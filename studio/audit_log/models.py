from datetime import UTC
from typing import Any, NoReturn

from django.db import models

from studio.audit_log.chain import Link
from studio.projects.models import Tenant

APPEND_ONLY = "The audit trail is only ever added to."


class Chain(models.Model):
    """The first and latest hash of a tenant's audit trail. Writers lock this row to append one at a time."""

    tenant = models.OneToOneField(Tenant, models.PROTECT, related_name="chain")
    origin = models.CharField(max_length=64)  # random, so that entries are invalid in another tenant's chain
    head = models.CharField(max_length=64)
    length = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Trail of {self.tenant}"


class AppendOnly(models.QuerySet["Entry"]):
    def update(self, **fields: Any) -> NoReturn:
        raise TypeError(APPEND_ONLY)

    def delete(self) -> NoReturn:
        raise TypeError(APPEND_ONLY)


class Entry(models.Model):
    """An audit trail entry. It has no foreign key to a project or a user, so it survives their deletion."""

    chain = models.ForeignKey(Chain, models.PROTECT, related_name="entries")
    number = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    actor = models.TextField()
    action = models.CharField(max_length=60)
    project = models.CharField(max_length=50, blank=True)  # its slug; empty for a tenant-wide entry
    trace = models.CharField(max_length=100, blank=True)
    what = models.TextField()
    why = models.TextField(blank=True)
    previous = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)
    signature = models.CharField(max_length=88)

    objects = AppendOnly.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["chain", "number"], name="entry_number_unique_in_chain")]
        indexes = [models.Index(fields=["chain", "project", "-number"])]

    def __str__(self) -> str:
        return f"Entry {self.number}"

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(APPEND_ONLY)
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(APPEND_ONLY)

    def as_link(self) -> Link:
        fields = {name: getattr(self, name) for name in Link.__struct_fields__}
        fields["at"] = self.at.astimezone(UTC).isoformat()
        return Link(**fields)
