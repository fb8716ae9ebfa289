from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from studio.projects.access import Actor, administered_tenants, require_role
from studio.projects.models import Membership, Project, Role, Tenant, User


@transaction.atomic
def set_member(actor: Actor, project: Project, username: str, role: Role) -> str | None:
    """Gives a person a role. For a new account, returns the path of a one-time link to choose its password."""
    _begin_change(actor, project)
    user = User.objects.filter(username__iexact=username).first()
    invitation = None
    if user is None:
        user = User.objects.create_user(username, home_tenant=project.tenant)
        invitation = _invitation_path(user)
    elif not (_belongs_to(user, project.tenant) or (isinstance(actor, User) and actor.is_superuser)):
        # Another tenant's admin may have made that account, and may still hold its link.
        raise ValidationError(f"The name “{username}” is taken. Choose another, or ask an operator to add them.")
    Membership.objects.update_or_create(project=project, user=user, defaults={"role": role})
    _keep_an_admin(actor, project)
    return invitation


@transaction.atomic
def remove_member(actor: Actor, membership: Membership) -> None:
    _begin_change(actor, membership.project)
    membership.delete()
    _keep_an_admin(actor, membership.project)


def _begin_change(actor: Actor, project: Project) -> None:
    # Locked first, so that two admins cannot remove each other at once.
    Project.objects.select_for_update().get(pk=project.pk)
    require_role(actor, project, Role.ADMIN)


def _keep_an_admin(actor: Actor, project: Project) -> None:
    stays_in_charge = administered_tenants(actor).filter(pk=project.tenant_id).exists()
    if not stays_in_charge and not project.memberships.filter(role=Role.ADMIN).exists():
        raise ValidationError("A project needs an admin. Make someone else an admin first.")


def _belongs_to(user: User, tenant: Tenant) -> bool:
    in_tenant = Q(memberships__project__tenant=tenant) | Q(administered_tenants=tenant) | Q(home_tenant=tenant)
    return User.objects.filter(in_tenant, pk=user.pk).exists()


def _invitation_path(user: User) -> str:
    encoded_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("invitation", args=[encoded_id, default_token_generator.make_token(user)])
