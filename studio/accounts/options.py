"""Saves a project's or a tenant's options, and records the changes in the audit trail."""

from typing import Any

from django.db import transaction
from django.forms import ModelForm

from studio.audit_log import trail
from studio.audit_log.wording import changes_in
from studio.projects.access import Actor, require_admin


@transaction.atomic
def save_options(actor: Actor, form: "ModelForm[Any]") -> None:
    owner = form.instance
    require_admin(actor, owner)
    if form.changed_data:
        owner.save(update_fields=form.changed_data)
        trail.append(actor, owner, "OptionsChanged", f"Changed {changes_in(form)}.")
