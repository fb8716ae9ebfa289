"""The one-time link that creates the first admin. It stops working once there is one."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.urls import reverse

from studio.accounts.creation import ensure_tenant
from studio.audit_log import trail
from studio.projects.models import Tenant, User

LINK_LIFETIME = timedelta(hours=24)
SALT = "first-admin"


def needs_first_admin() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def setup_path() -> str:
    return reverse("setup", args=[signing.dumps("setup", salt=SALT)])


def is_valid_key(key: str) -> bool:
    try:
        signing.loads(key, salt=SALT, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return False
    return needs_first_admin()


@transaction.atomic
def save_first_admin(user: User) -> bool:
    """Returns False if someone else has already used the link."""
    tenant = Tenant.objects.select_for_update().get(pk=ensure_tenant().pk)
    if not needs_first_admin():
        return False
    user.is_staff = user.is_superuser = True
    user.home_tenant = tenant
    user.save()
    trail.append(user, tenant, "FirstAdminCreated", "Became the first operator.")
    return True
