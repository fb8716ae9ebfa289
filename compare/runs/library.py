"""A project's files. One that is revoked, or another project's, answers exactly as a missing one does."""

import re
from collections.abc import Sequence

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.http import Http404
from django.shortcuts import get_object_or_404

from compare.engine.manifest import FORMATS, kind_of
from compare.models import FileVersion, ProjectFile
from studio.files.blobs import store_blobs
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming
from studio.files.models import Blob
from studio.files.paths import safe_path
from studio.files.workspace import workspace
from studio.projects.access import Actor, require_role
from studio.projects.models import Project, Role

REFERENCE = re.compile(r"f([0-9]{1,15})(?:v([0-9]{1,9}))?")
MAX_FILES_AT_ONCE = 101


def incoming(upload: UploadedFile) -> Incoming:
    return Incoming(upload.name or "", upload.size or 0, upload.chunks)


def latest_versions(project: Project) -> QuerySet[FileVersion]:
    latest = project.compare_files.filter(revoked_at=None).values("latest")
    return FileVersion.objects.filter(pk__in=latest).select_related("blob").order_by("-pk")


def get_version(project: Project, reference: str) -> FileVersion:
    """`f12` is a file's latest version, and `f12v1` its first."""
    if not (parts := REFERENCE.fullmatch(reference)):
        raise Http404
    versions = FileVersion.objects.filter(file=int(parts[1]), file__project=project, file__revoked_at=None)
    wanted = versions.filter(number=parts[2]) if parts[2] else versions
    return get_object_or_404(wanted.select_related("blob", "file__latest").order_by("-number")[:1])


def add_files(actor: Actor, project: Project, uploads: Sequence[Incoming]) -> list[FileVersion]:
    """Each is a new file, even if another has its name."""
    require_role(actor, project, Role.DEVELOPER)
    stored = _store(project, uploads)
    with transaction.atomic():
        return [_append(actor, project.compare_files.create(), name, blob) for name, blob in stored]


def add_version(actor: Actor, project: Project, reference: str, upload: Incoming) -> FileVersion:
    require_role(actor, project, Role.DEVELOPER)
    file_id = get_version(project, reference).file_id
    [(name, blob)] = _store(project, [upload])
    with transaction.atomic():
        file = ProjectFile.objects.select_for_update().get(pk=file_id)
        if file.latest and (file.latest.name, file.latest.blob_id) == (name, blob.pk):
            return file.latest
        return _append(actor, file, name, blob)


def revoke(actor: Actor, project: Project, reference: str) -> None:
    """Withdraws every version of a file, and with them what any comparison found in it."""
    require_role(actor, project, Role.DEVELOPER)
    file_id = get_version(project, reference).file_id
    ProjectFile.objects.filter(pk=file_id).update(revoked_at=Now(), revoked_by=str(actor))


def _store(project: Project, uploads: Sequence[Incoming]) -> list[tuple[str, Blob]]:
    if len(uploads) > MAX_FILES_AT_ONCE:
        raise UploadRefused(f"Send at most {MAX_FILES_AT_ONCE} files at once.")
    names = [safe_path(upload.path).rpartition("/")[2] for upload in uploads]
    for name in names:
        if not kind_of(name):
            raise UploadRefused(f"“{name}” is of a type that cannot be compared. The studio reads {FORMATS}.")
    numbered = [upload._replace(path=str(number)) for number, upload in enumerate(uploads)]  # names may repeat
    with workspace(numbered) as root:
        return list(zip(names, store_blobs(project.tenant, (root / it.path for it in numbered)), strict=True))


def _append(actor: Actor, file: ProjectFile, name: str, blob: Blob) -> FileVersion:
    number = file.latest.number + 1 if file.latest else 1
    file.latest = version = file.versions.create(number=number, name=name, blob=blob, added_by=str(actor))
    file.save(update_fields=["latest"])
    return version
