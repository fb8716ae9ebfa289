"""Records changes made in Django admin in the audit trail."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from studio.audit_log import trail
from studio.audit_log.models import Entry
from studio.audit_log.wording import changes_in
from studio.projects.access import signed_in, tenants_of
from studio.projects.models import Project, Tenant, Token, User
from studio.web.admin import ReadOnlyAdmin

WHY = "In Django admin."


class RecordedAdmin(admin.ModelAdmin):
    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if form.changed_data:
            self.record(request, form.instance, "Changed" if change else "Added", changes_in(form))
        for formset in formsets:  # memberships
            for row in filter(lambda it: it.has_changed(), formset.forms):
                membership, has_left = row.instance, row in formset.deleted_forms
                person = trail.mention(membership.user)
                what = f"Removed {person}." if has_left else f"Gave {person} the {membership.role} role."
                trail.append(
                    signed_in(request), membership.project, "MemberRemoved" if has_left else "RoleGiven", what, WHY
                )

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        self.record(request, obj, "Erased" if isinstance(obj, User) else "Deleted")
        super().delete_model(request, obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Model]) -> None:
        for obj in queryset:
            self.delete_model(request, obj)

    def record(self, request: HttpRequest, obj: Model, verb: str, changes: str = "") -> None:
        name = trail.mention(obj) if isinstance(obj, User) else str(obj) if isinstance(obj, Token) else f"“{obj}”"
        what = f"{verb} {name}{': ' * bool(changes)}{changes}."
        for concerned in _concerned_by(obj):
            trail.append(signed_in(request), concerned, f"{type(obj).__name__}{verb}", what, WHY)


def _concerned_by(obj: Any) -> Sequence[Project | Tenant]:
    if isinstance(obj, User):
        return tenants_of(obj)
    return [obj if isinstance(obj, Project | Tenant) else obj.project]


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ["number", "chain", "at", "action", "project", "trace"]
    list_filter = ["chain"]
    list_select_related = ["chain__tenant"]
