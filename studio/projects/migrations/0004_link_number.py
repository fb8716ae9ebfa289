from typing import Any

from django.db import migrations, models
from django.db.models import F, Q
from django.utils import timezone


def revoke_paused_tokens(apps: Any, _editor: Any) -> None:
    """The personal tokens of people who had lost their role would work again with a new one."""
    tokens = apps.get_model("projects", "Token").objects
    has_role = (
        Q(user__is_superuser=True) | Q(project__memberships__user=F("user")) | Q(project__tenant__admins=F("user"))
    )
    working = tokens.filter(has_role, user__is_active=True).values("pk")
    tokens.filter(user__isnull=False, revoked_at=None).exclude(pk__in=working).update(revoked_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("projects", "0003_token_scopes")]

    operations = [
        migrations.AddField("user", "link_number", models.PositiveIntegerField(default=0, editable=False)),
        migrations.RunPython(revoke_paused_tokens, migrations.RunPython.noop),
    ]
