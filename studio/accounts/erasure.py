from typing import Any

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.utils.module_loading import import_string

from studio.audit_log.trail import ERASED
from studio.projects.models import User
from studio.timeline.models import Event


def forget_name(instance: User, **_signal: Any) -> None:
    """Erases a deleted user's name everywhere. The audit trail stores no names, so it needs no change."""
    for eraser in settings.NAME_ERASERS:
        import_string(eraser)(instance.username, ERASED)
    Event.objects.filter(user=instance).update(actor_name=ERASED)
    about_them = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(instance.pk)
    )
    about_them.update(object_repr=ERASED, change_message="")
