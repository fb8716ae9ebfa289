"""Who may see and do what. Every page, route and socket asks here."""

from enum import Enum
from typing import cast

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from studio.projects.models import Membership, Project, Role, Tenant, Token, User


class Operator(Enum):
    """Whoever runs a command on the server. They hold the database already, so nothing is kept from them."""

    AT_CONSOLE = "an operator"

    def __str__(self) -> str:
        return self.value


Actor = User | Token | Operator


class NeedsAPerson(PermissionDenied):
    pass


def signed_in(request: HttpRequest) -> User:
    """The request's user, whom the sign-in middleware has already required."""
    return cast(User, request.user)


def administered_tenants(actor: Actor) -> QuerySet[Tenant]:
    if isinstance(actor, Token):
        return Tenant.objects.none()
    if isinstance(actor, Operator) or actor.is_superuser:
        return Tenant.objects.all()
    return actor.administered_tenants.all()


def projects_of(actor: Actor, at_least: Role = Role.VIEWER) -> QuerySet[Project]:
    roles = list(Role)[list(Role).index(at_least) :]
    projects = Project.objects.select_related("tenant")
    if isinstance(actor, Operator):
        return projects
    if isinstance(actor, Token):
        if actor.user:
            return projects_of(actor.user, at_least).filter(pk=actor.project_id)
        return projects.filter(pk=actor.project_id) if Role.DEVELOPER in roles else projects.none()
    joined = Membership.objects.filter(user=actor, role__in=roles).values("project")
    return projects.filter(Q(pk__in=joined) | Q(tenant__in=administered_tenants(actor)))


def get_project(actor: Actor, tenant_slug: str, project_slug: str) -> Project:
    """A project that the actor may not see answers 404, exactly as a missing one does."""
    return get_object_or_404(projects_of(actor), tenant__slug=tenant_slug, slug=project_slug)


def has_role(actor: Actor, project: Project, at_least: Role) -> bool:
    return projects_of(actor, at_least).filter(pk=project.pk).exists()


def require_role(actor: Actor, project: Project, at_least: Role) -> None:
    if not has_role(actor, project, at_least):
        raise PermissionDenied(f"This needs the {at_least.label.lower()} role in {project}.")


def require_person(actor: Actor, deed: str) -> User:
    if not isinstance(actor, User):
        raise NeedsAPerson(f"Only a person can {deed}. Use the studio’s pages, or a personal token.")
    return actor


def role_of(actor: Actor, project: Project) -> Role | None:
    return next((role for role in reversed(Role) if has_role(actor, project, role)), None)


def administers(actor: Actor, owner: Project | Tenant) -> bool:
    if isinstance(owner, Project):
        return has_role(actor, owner, Role.ADMIN)
    return administered_tenants(actor).filter(pk=owner.pk).exists()


def require_admin(actor: Actor, owner: Project | Tenant) -> None:
    if not administers(actor, owner):
        raise PermissionDenied(f"Only an admin of {owner} can do this.")


def people_with(project: Project, at_least: Role) -> QuerySet[User]:
    """Its members and its tenant's admins. Operators are counted only where there is nobody else."""
    members = project.memberships.filter(role__in=list(Role)[list(Role).index(at_least) :]).values("user")
    active = User.objects.filter(is_active=True).order_by("username")
    people = active.filter(Q(pk__in=members) | Q(pk__in=project.tenant.admins.values("pk")))
    return people if people.exists() else active.filter(is_superuser=True)


def possible_owners(project: Project) -> QuerySet[User]:
    """Who can be given a finding. An operator who works in this tenant, as the first admin does, needs no role."""
    own_operators = Q(is_superuser=True, is_active=True, home_tenant=project.tenant_id)
    developers = Q(pk__in=people_with(project, Role.DEVELOPER).values("pk"))
    return User.objects.filter(developers | own_operators).order_by("username")


def lock_project(project: Project) -> None:
    """Makes those who change a project's runs or decisions take turns, until the transaction ends."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)


def tenants_of(user: User) -> list[Tenant]:
    """Those whose trail should tell of a change to this account. For an account that is in none yet, all of them."""
    own = Q(projects__memberships__user=user) | Q(admins=user) | Q(pk=user.home_tenant_id)
    tenants = Tenant.objects.order_by("pk")  # chains are always locked in this order
    return list(tenants if user.is_superuser else tenants.filter(own).distinct()) or list(tenants)
