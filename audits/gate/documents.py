"""Whoever audits only documents has no use for branches, merges or patches, so pages leave those out."""

from django.db.models import Q

from audits.engine.documents.formats import ENDINGS
from audits.engine.findings import FileStatus
from audits.models import AuditedFile
from studio.projects.models import Project


def holds_only_documents(project: Project) -> bool:
    """By the latest run of each trace. A file that could not be read says nothing either way."""
    files = AuditedFile.objects.filter(run__in=project.traces.values("latest_run"))
    is_code = ~Q(run__branch="", run__commit="") | ~(Q(ui_type__in=ENDINGS) | Q(status=FileStatus.FAILED))
    return not files.filter(is_code).exists() and files.exists()
