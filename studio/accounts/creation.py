from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from studio.audit_log import trail
from studio.projects.access import Actor, administered_tenants
from studio.projects.models import Project, Tenant

DEFAULT_TENANT = "default"


def ensure_tenant(slug: str = DEFAULT_TENANT) -> Tenant:
    Tenant(slug=slug, name=slug).clean_fields()
    return Tenant.objects.get_or_create(slug=slug, defaults={"name": slug.capitalize()})[0]


@transaction.atomic
def create_project(actor: Actor, tenant: Tenant, slug: str, name: str) -> Project:
    # With the lock, the second of two identical requests sees the project that the first created.
    if not administered_tenants(actor).select_for_update(of=["self"], no_key=True).filter(pk=tenant.pk).first():
        raise PermissionDenied(f"Only an admin of {tenant} can create its projects.")
    project = Project(tenant=tenant, slug=slug, name=name)
    project.clean_fields()
    if tenant.projects.filter(slug=slug).exists():
        raise ValidationError(f"There is already a project “{slug}”.")
    project.save()
    trail.append(actor, project, "ProjectCreated", f"Created the project “{name}”.")
    return project
