"""A tenant's saved variants. Every member of any of its projects may read them."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.shortcuts import get_object_or_404
from django.utils import timezone

from audits.analysis.score import points_of
from audits.engine.documents.conversion import is_converted
from audits.engine.documents.formats import kind_of
from audits.engine.findings import Severity
from audits.models import AuditedFile, Run
from audits.repairs.errors import Refused
from audits.repairs.locking import locked
from audits.repairs.models import ProposedFix, Review, Variant
from audits.repairs.outcome import verified_outcome
from audits.repairs.text import checked_text
from studio.phrases import counted
from studio.projects.access import Actor, has_role, require_role
from studio.projects.models import Project, Role, Tenant

MAX_NAME_LENGTH = 100


def save_variant(actor: Actor, review: Review, path: str, name: str = "") -> Variant:
    """Saving under a name that exists adds a version."""
    run, project = review.run, review.run.trace.project
    require_role(actor, project, Role.DEVELOPER)
    with locked(run.trace):
        file = get_object_or_404(verified_outcome(review).files.select_related("original"), path=path)
        if file.score is None:
            raise Refused("Only a file that was audited can be saved as a fixed copy.")
        if is_converted(path):
            raise Refused(f"{path} was converted to another format, so it cannot stand in for its original.")
        audited = run.files.get(path=path)
        mended = list(review.fixes.filter(applied=True, finding__file=audited).select_related("finding"))
        elsewhere = [fix.finding.details for fix in mended if _needs_another_file(review, fix, path)]
        if any(it.severity == Severity.CRITICAL for it in elsewhere):
            raise Refused(f"A critical finding of {path} is fixed in another file, which the library would not hold.")
        if file.critical:
            raise Refused(f"{path} still has {counted(file.critical, 'critical finding')}.")
        name = " ".join(checked_text(name, MAX_NAME_LENGTH).split()) or suggested_name(project, audited)
        # Two traces may save under one name at once.
        Tenant.objects.select_for_update(no_key=True).get(pk=project.tenant_id)
        versions = project.tenant.variants.filter(name=name)
        if same := versions.filter(content=file.repaired_id, deprecated_at=None).first():
            raise Refused(f"This is in the library already, as {same}.")
        variant = project.tenant.variants.create(
            name=name,
            version=(versions.aggregate(last=Max("version"))["last"] or 0) + 1,
            content_id=file.repaired_id,
            ui_type=audited.ui_type,
            score=max(0, file.score - sum(map(points_of, elsewhere))),
            mends=sorted({fix.finding.rule_id for fix in mended if any(it.path == path for it in fix.changes)}),
            project=project,
            path=path,
            original_digest=file.original.sha256,
            run=run,
            saved_by=str(actor),
        )
        details = {"moduleId": audited.module_id, "uiType": audited.ui_type, "variant": variant.pk}
        run.record("AccessibleComponentSaved", f"Saved {path} to the library as {variant}.", actor, **details)
    return variant


def _needs_another_file(review: Review, fix: ProposedFix, path: str) -> bool:
    """A variant is one file, so it gets no credit for what a stylesheet or a layout fixes."""
    if fix.changes:
        return all(it.path != path for it in fix.changes)
    return not kind_of(path) and verified_outcome(review).files.exclude(path=path).exists()


def suggested_name(project: Project, file: AuditedFile) -> str:
    """The name that this component was saved under before, so that saving it again adds a version."""
    earlier = Variant.objects.filter(project=project, path=file.path).order_by("pk").last()
    return earlier.name if earlier else f"{project.slug}/{file.module_id}"[-MAX_NAME_LENGTH:]


def may_deprecate(actor: Actor, variant: Variant) -> bool:
    return has_role(actor, variant.project, Role.DEVELOPER)


def deprecate(actor: Actor, variant: Variant, reason: str) -> None:
    """It stays in the library, but is no longer offered."""
    if not may_deprecate(actor, variant):
        raise PermissionDenied("This needs the developer role in the project that saved the fixed copy.")
    if not (reason := checked_text(reason)):
        raise Refused("Say why it should no longer be used.")
    in_use = Variant.objects.filter(pk=variant.pk, deprecated_at=None)
    if not in_use.update(deprecated_at=timezone.now(), deprecated_by=str(actor), deprecated_because=reason):
        raise Refused(f"{variant} is deprecated already.")


def get_variant(project: Project, variant_id: int) -> Variant:
    return get_object_or_404(project.tenant.variants.select_related("content", "project"), pk=variant_id)


def variants_for(run: Run, files: Iterable[AuditedFile] | None = None) -> dict[str, Variant]:
    """By path, the newest variant of each failing component: of its very bytes, or else of its place in the project."""
    project = run.trace.project
    in_use = list(project.tenant.variants.filter(deprecated_at=None).exclude(run=run).order_by("pk"))
    if not in_use:
        return {}
    by_bytes = {it.original_digest: it for it in in_use}
    by_place = {it.path: it for it in in_use if it.project_id == project.pk}
    offers = {}
    for file in files or run.files.filter(violations__gt=0).select_related("source"):
        variant = file.source and (by_bytes.get(file.source.sha256) or by_place.get(file.path))
        if variant and variant.content_id != file.source_id:
            offers[file.path] = variant
    return offers
