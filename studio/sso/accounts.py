"""Which account belongs to a person whom the provider vouches for."""

import re
from itertools import count

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from studio.audit_log import trail
from studio.projects.access import tenants_of
from studio.projects.models import Tenant, User
from studio.sso.models import Identity
from studio.sso.provider import Person, Refused

CLOSED = "Your account here is closed. Ask whoever runs this studio."
MAX_EMAIL_LENGTH, MAX_NAME_LENGTH = 254, 140


class NeedsPassword(Exception):
    """Anyone can type any address into their own account, so a matching address alone does not show whose it is."""

    def __init__(self, user: User) -> None:
        self.user = user


def account_of(person: Person) -> User:
    """Their own, or one that waits for their verified address, or a new one with no role."""
    email = _usable(person.email)
    identity = Identity.objects.filter(issuer=person.issuer, subject=person.subject).select_related("user").first()
    if identity:
        return _returning(identity, email)
    user = _account_with(email, person.issuer) if email else None
    if user and user.has_usable_password():
        raise NeedsPassword(user)
    return connect(person, user)


def connect(person: Person, user: User | None) -> User:
    try:
        with transaction.atomic():
            user = user or _new_account(person)
            Identity.objects.create(issuer=person.issuer, subject=person.subject, user=user)
            for tenant in tenants_of(user):
                trail.append(user, tenant, "IdentityConnected", f"Began to sign in through {person.issuer}.")
    except IntegrityError as error:
        raise Refused("Another sign-in for this account came first. Try again.") from error
    return user


def _returning(identity: Identity, email: str) -> User:
    user = identity.user
    if user is None or not user.is_active:
        Identity.objects.filter(pk=identity.pk).update(refused_at=timezone.now())
        raise Refused(CLOSED)
    if email and not user.has_usable_password():  # without a password they cannot change it here
        user.email = email
        user.save(update_fields=["email"])
    return user


def _account_with(email: str, issuer: str) -> User | None:
    users = User.objects.filter(Q(email__iexact=email) | Q(username__iexact=email))
    # An address can pass to someone else, so an account that has its identity is never taken by another.
    free = [user for user in users if not user.identities.filter(issuer=issuer).exists()]
    if any(not user.is_active for user in users):
        raise Refused(CLOSED)
    if len(free) > 1:
        raise Refused("Several accounts have your e-mail address. Ask whoever runs this studio to leave it on one.")
    return free[0] if free else None


def _new_account(person: Person) -> User:
    email = _usable(person.email)
    wish = re.sub(r"[^\w.@+-]", "", User.normalize_username(email or person.nickname))[:MAX_NAME_LENGTH] or "person"
    names = (f"{wish}-{number}" if number > 1 else wish for number in count(1))
    name = next(name for name in names if not User.objects.filter(username__iexact=name).exists())
    return User.objects.create_user(name, email, home_tenant=Tenant.objects.filter(slug=settings.OIDC_TENANT).first())


def _usable(email: str) -> str:
    try:
        validate_email(email)
    except ValidationError:
        return ""
    return email if email.isascii() and len(email) <= MAX_EMAIL_LENGTH else ""
