from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from studio.notices.sending import send_mail
from studio.projects.access import Actor, administered_tenants, lock_project, projects_of, require_role
from studio.projects.models import Membership, Project, Role, Tenant, User
from studio.record import trail


@transaction.atomic
def set_member(actor: Actor, project: Project, username: str, role: Role, email: str = "") -> str | None:
    """Gives a person a role. For a new account, returns the path of a one-time link to choose its password."""
    _begin_change(actor, project)
    user = User.objects.filter(username__iexact=username).first()
    invitation = None
    if user is None:
        user = User.objects.create_user(username, email, home_tenant=project.tenant)
        invitation = _password_path(user)
        body = f"You have an account, {username}, in the project {project}. Choose its password within three days:"
        send_mail([email], "Your Accessibility Studio account", f"{body}\n\n{settings.PUBLIC_URL}{invitation}\n")
    elif not (_belongs_to(user, project.tenant) or (isinstance(actor, User) and actor.is_superuser)):
        # Another tenant's admin may have made that account, and may still hold its link.
        raise ValidationError(f"The name “{username}” is taken. Choose another, or ask an operator to add them.")
    Membership.objects.update_or_create(project=project, user=user, defaults={"role": role})
    _keep_an_admin(actor, project)
    trail.append(actor, project, "RoleGiven", f"Gave {trail.mention(user)} the {role.label.lower()} role.")
    return invitation


@transaction.atomic
def remove_member(actor: Actor, membership: Membership) -> None:
    _begin_change(actor, membership.project)
    membership.delete()
    _keep_an_admin(actor, membership.project)
    trail.append(actor, membership.project, "MemberRemoved", f"Removed {trail.mention(membership.user)}.")


@transaction.atomic
def password_reset_path(actor: Actor, membership: Membership) -> str:
    """Whoever holds the link can become that person, so it is given only to someone who has all their rights."""
    user = membership.user
    require_role(actor, membership.project, Role.ADMIN)
    is_operator = isinstance(actor, User) and actor.is_superuser
    outranks = not (
        user.is_superuser
        or user.is_staff
        or administered_tenants(user).exclude(pk__in=administered_tenants(actor)).exists()
        or projects_of(user).exclude(pk__in=projects_of(actor, Role.ADMIN)).exists()
    )
    if not (is_operator or outranks):
        raise ValidationError(f"{user} has rights beyond your projects. Ask an operator to reset their password.")
    if not is_operator and user.identities.exists():
        # They would never notice a password, and whoever chose it would share each role that they get later.
        raise ValidationError(f"{user} signs in with {settings.OIDC_NAME}. Only an operator can give them a password.")
    trail.append(actor, membership.project, "PasswordLinkMade", f"Made a password link for {trail.mention(user)}.")
    return _password_path(user)


def tenants_of(user: User) -> list[Tenant]:
    """Those whose trail should tell of a change to this account. For an account that is in none yet, all of them."""
    own = Q(projects__memberships__user=user) | Q(admins=user) | Q(pk=user.home_tenant_id)
    tenants = Tenant.objects.order_by("pk")  # chains are always locked in this order
    return list(tenants if user.is_superuser else tenants.filter(own).distinct()) or list(tenants)


def _begin_change(actor: Actor, project: Project) -> None:
    # Locked first, so that two admins cannot remove each other at once.
    lock_project(project)
    require_role(actor, project, Role.ADMIN)


def _keep_an_admin(actor: Actor, project: Project) -> None:
    stays_in_charge = administered_tenants(actor).filter(pk=project.tenant_id).exists()
    if not stays_in_charge and not project.memberships.filter(role=Role.ADMIN).exists():
        raise ValidationError("A project needs an admin. Make someone else an admin first.")


def _belongs_to(user: User, tenant: Tenant) -> bool:
    in_tenant = Q(memberships__project__tenant=tenant) | Q(administered_tenants=tenant) | Q(home_tenant=tenant)
    return User.objects.filter(in_tenant, pk=user.pk).exists()


def _password_path(user: User) -> str:
    encoded_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("invitation", args=[encoded_id, default_token_generator.make_token(user)])
