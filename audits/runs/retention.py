"""Deletes runs that are older than their tenant keeps them. The audit trail and releases are never touched."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, Q, QuerySet
from django.utils import timezone

from audits.models import BranchFile, CurrentFinding, Run
from studio.audit_log import trail
from studio.files.blobs import delete_unused_blobs
from studio.phrases import counted
from studio.projects.access import lock_project
from studio.projects.models import Tenant

VARIANTS_STAY = timedelta(days=90)
RUNS_AT_A_TIME = 200


def apply_retention() -> None:
    for tenant in Tenant.objects.exclude(retention_days=None):
        cutoff = timezone.now() - timedelta(days=tenant.retention_days or 0)
        deleted = 0
        for run in _expired(tenant, cutoff).select_related("trace__project").order_by("pk"):
            deleted += _delete(run)
            if deleted == RUNS_AT_A_TIME:
                break
        if deleted:
            what = f"Deleted {counted(deleted, 'run')} that ended before {cutoff:%Y-%m-%d}."
            trail.append(None, tenant, "RunsDeleted", what, f"Runs are kept for {tenant.retention_days} days.")
            delete_unused_blobs(tenant)


def _expired(tenant: Tenant, cutoff: datetime) -> QuerySet[Run]:
    has_young_variant = Q(
        review__verifications__files__isnull=False,
        review__verifications__created_at__gte=timezone.now() - VARIANTS_STAY,
    )
    return (
        Run.objects.filter(trace__project__tenant=tenant, finished_at__lt=cutoff)
        .exclude(pk__in=Run.objects.filter(has_young_variant).values("pk"))
        # Foreign keys protect these anyway. Leaving them out saves trying.
        .exclude(Exists(BranchFile.objects.filter(file__run=OuterRef("pk"))))
        .exclude(Exists(CurrentFinding.objects.filter(finding__run=OuterRef("pk"))))
        .filter(releases=None)
    )


def _delete(run: Run) -> bool:
    """A trace goes with its last run. The latest gives the verdict, so it stays as long as any other does."""
    trace = run.trace
    try:
        with transaction.atomic():
            lock_project(trace.project)
            others = trace.runs.exclude(pk=run.pk)
            if not Run.objects.filter(pk=run.pk).exists():  # another sweeper was first
                return False
            if others.filter(number__gt=run.number).exists():
                run.delete()
            elif others.exists():
                return False
            else:
                timeline = trace.timeline
                trace.delete()
                timeline.events.all().delete()
                timeline.delete()
    except ProtectedError:
        return False
    return True
