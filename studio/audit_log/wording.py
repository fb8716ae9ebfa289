from typing import Any

from django.db.models import QuerySet
from django.forms import BaseForm

from studio.audit_log.trail import mention
from studio.projects.models import User

# Entries can never be erased, so the values of these personal fields are not recorded.
PERSONAL = {"username", "first_name", "last_name", "email", "compliance_contacts"}


def changes_in(form: BaseForm) -> str:
    def change(name: str) -> str:
        label = name.replace("_", " ")
        is_private = name in PERSONAL or "password" in name
        return label if is_private else f"{label} to {_shown(form.cleaned_data.get(name))}"

    return "; ".join(map(change, form.changed_data))


def _shown(value: Any) -> str:
    if isinstance(value, QuerySet):
        return ", ".join(map(_shown, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return mention(value) if isinstance(value, User) else "none" if value in (None, "") else f"“{value}”"
