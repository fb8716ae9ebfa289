from datetime import timedelta

from django.utils import timezone

from compare.ai_answers.models import Answer
from studio.files.blobs import delete_unused_blobs
from studio.projects.models import Tenant


def apply_retention() -> None:
    """Questions and answers are kept as long as their tenant keeps runs."""
    for tenant in Tenant.objects.exclude(retention_days=None):
        cutoff = timezone.now() - timedelta(days=tenant.retention_days or 0)
        deleted, _ = Answer.objects.filter(project__tenant=tenant, finished_at__lt=cutoff).delete()
        if deleted:
            delete_unused_blobs(tenant)
