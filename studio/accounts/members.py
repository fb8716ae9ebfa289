from collections.abc import Iterable

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from studio.accounts.tokens import revoke_token
from studio.audit_log import trail
from studio.notices.sending import Unsent, send_mail
from studio.projects.access import Actor, administered_tenants, lock_project, projects_of, require_role
from studio.projects.models import Membership, Project, Role, Tenant, User
from studio.projects.password_links import end_links, new_link_path


@transaction.atomic
def add_member(
    actor: Actor, project: Project, username: str, role: Role, email: str = "", on_unsent: Unsent | None = None
) -> str | None:
    """Like `set_member`, but refuses an existing member, or an account with a different e-mail address."""
    _begin_change(actor, project)
    user = User.objects.filter(username__iexact=username).first()
    if user and (membership := project.memberships.filter(user=user).first()):
        raise ValidationError(
            f"{user} is already a member, with the {membership.get_role_display().lower()} role. "
            "Change their role in the list, or choose another name for a new person."
        )
    has_other_address = user and email and user.email and email.casefold() != user.email.casefold()
    if user and has_other_address and not _needs_new_invitation(actor, user, project):
        raise ValidationError(
            f"The name “{username}” belongs to someone with another e-mail address. "
            "To add them, leave the address empty. For a new person, choose another name."
        )
    return set_member(actor, project, username, role, email, on_unsent)


@transaction.atomic
def set_member(
    actor: Actor, project: Project, username: str, role: Role, email: str = "", on_unsent: Unsent | None = None
) -> str | None:
    """Gives a person a role. For a new account, returns the path of a one-time link to choose its password."""
    _begin_change(actor, project)
    user = User.objects.filter(username__iexact=username).first()
    invitation = None
    if user is None:
        user = User.objects.create_user(username, email, home_tenant=project.tenant)
        invitation = _invite(user, project, on_unsent)
    elif not (_belongs_to(user, project.tenant) or _is_operator(actor)):
        # Another tenant's admin may have created that account, and may still have its password link.
        raise ValidationError(f"The name “{username}” is taken. Choose another, or ask an operator to add them.")
    elif _needs_new_invitation(actor, user, project):
        user.email = email or user.email
        user.save(update_fields=["email"])
        invitation = _invite(user, project, on_unsent)
    Membership.objects.update_or_create(project=project, user=user, defaults={"role": role})
    _keep_an_admin(actor, project)
    trail.append(actor, project, "RoleGiven", f"Gave {trail.mention(user)} the {role.label.lower()} role.")
    return invitation


@transaction.atomic
def remove_member(actor: Actor, membership: Membership) -> None:
    _begin_change(actor, membership.project)
    end_access(actor, membership.user, [membership.project])  # first, since admins may remove themselves
    membership.delete()
    _keep_an_admin(actor, membership.project)
    trail.append(actor, membership.project, "MemberRemoved", f"Removed {trail.mention(membership.user)}.")


def end_access(actor: Actor, user: User, projects: Iterable[Project]) -> None:
    """Revokes the user's password links and tokens for these projects, so a later role cannot revive them."""
    end_links(user)
    for token in user.tokens.filter(project__in=projects, revoked_at=None).order_by("project__tenant", "pk"):
        revoke_token(actor, token)


@transaction.atomic
def password_reset_path(actor: Actor, membership: Membership) -> str:
    """The link lets its holder take over the account, so the actor must already have all of the user's rights."""
    user = membership.user
    _begin_change(actor, membership.project)
    if not _outranks(actor, user):
        raise ValidationError(f"{user} has rights beyond your projects. Ask an operator to reset their password.")
    if not _is_operator(actor) and user.identities.exists():
        # A single sign-on user would not notice the password, and whoever set it would gain their future roles.
        raise ValidationError(f"{user} signs in with {settings.OIDC_NAME}. Only an operator can give them a password.")
    path = new_link_path(user)
    trail.append(actor, membership.project, "PasswordLinkMade", f"Made a password link for {trail.mention(user)}.")
    return path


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


def _is_operator(actor: Actor) -> bool:
    return isinstance(actor, User) and actor.is_superuser


def _outranks(actor: Actor, user: User) -> bool:
    return _is_operator(actor) or not (
        user.is_superuser
        or user.is_staff
        or administered_tenants(user).exclude(pk__in=administered_tenants(actor)).exists()
        or projects_of(user).exclude(pk__in=projects_of(actor, Role.ADMIN)).exists()
    )


def _needs_new_invitation(actor: Actor, user: User, project: Project) -> bool:
    """True for someone who was invited, and removed before they ever signed in."""
    has_signed_in = user.last_login or user.has_usable_password() or user.identities.exists()
    is_unused = not (has_signed_in or projects_of(user).exists())
    return is_unused and user.is_active and user.home_tenant_id == project.tenant_id and _outranks(actor, user)


def _invite(user: User, project: Project, on_unsent: Unsent | None) -> str:
    path = new_link_path(user)
    body = f"You have an account, {user}, in the project {project}. Choose its password within three days:"
    send_mail([user.email], "Your Accessibility Studio account", f"{body}\n\n{settings.PUBLIC_URL}{path}\n", on_unsent)
    return path
