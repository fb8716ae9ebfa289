from django.forms import model_to_dict
from ninja import Field, Router, Schema

from studio.accounts.forms import ProjectOptionsForm, TenantOptionsForm
from studio.accounts.options import save_options
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.schemas import Input, require_valid
from studio.projects.access import require_admin
from studio.projects.models import Project, Tenant
from studio.projects.scopes import Scope

router = Router(tags=["settings"])


class ProjectOut(Schema):
    tenantId: str
    slug: str
    name: str
    targetBranch: str
    productionEnvironments: str
    a11yRequired: bool
    regulated: bool


class TenantOut(Schema):
    tenantId: str
    regulated: bool
    complianceContacts: list[str]
    retentionDays: int | None


# Only the keys that a body has are read. With factories, the document claims no defaults for the others.
class ProjectOptionsIn(Input):
    target_branch: str = Field(default_factory=str, alias="targetBranch")
    production_environments: str = Field(default_factory=str, alias="productionEnvironments")
    """Separated by commas."""
    a11y_required: bool = Field(default_factory=bool, alias="a11yRequired")


class TenantOptionsIn(Input):
    is_regulated: bool = Field(default_factory=bool, alias="regulated")
    compliance_contacts: list[str] = Field(default_factory=list, alias="complianceContacts")
    retention_days: int | None = Field(default=None, alias="retentionDays")
    """Older runs are deleted. Null keeps them all."""


@router.get("/project", response=ProjectOut)
def read_project(request: TokenRequest) -> ProjectOut:
    """The token's project, with the options of its gate."""
    project = request.auth.project
    return ProjectOut(
        tenantId=project.tenant.slug,
        slug=project.slug,
        name=project.name,
        targetBranch=project.target_branch,
        productionEnvironments=project.production_environments,
        a11yRequired=project.a11y_required,
        regulated=project.tenant.is_regulated,
    )


@router.patch("/project", response=ProjectOut, auth=needs(Scope.ADMIN))
def change_project(request: TokenRequest, given: ProjectOptionsIn) -> ProjectOut:
    """Change the options that the body names."""
    _change(request, request.auth.project, ProjectOptionsForm, given.model_dump(exclude_unset=True))
    return read_project(request)


@router.get("/tenant", response=TenantOut, auth=needs(Scope.ADMIN))
def read_tenant(request: TokenRequest) -> TenantOut:
    """The options of the project's tenant, for its admins."""
    tenant = request.auth.project.tenant
    require_admin(request.auth.actor, tenant)
    return TenantOut(
        tenantId=tenant.slug,
        regulated=tenant.is_regulated,
        complianceContacts=tenant.compliance_contacts.split(),
        retentionDays=tenant.retention_days,
    )


@router.patch("/tenant", response=TenantOut, auth=needs(Scope.ADMIN))
def change_tenant(request: TokenRequest, given: TenantOptionsIn) -> TenantOut:
    """Change the options that the body names, for all of the tenant's projects."""
    changes = given.model_dump(exclude_unset=True)
    if "compliance_contacts" in changes:
        changes["compliance_contacts"] = "\r\n".join(given.compliance_contacts)
    _change(request, request.auth.project.tenant, TenantOptionsForm, changes)
    return read_tenant(request)


def _change(
    request: TokenRequest,
    owner: Project | Tenant,
    form_class: type[ProjectOptionsForm | TenantOptionsForm],
    changes: dict[str, object],
) -> None:
    require_admin(request.auth.actor, owner)
    form = form_class(model_to_dict(owner, form_class.Meta.fields) | changes, instance=owner)
    require_valid(form)
    save_options(request.auth.actor, form)
