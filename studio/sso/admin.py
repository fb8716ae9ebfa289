from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from studio.audit_log import trail
from studio.audit_log.admin import WHY
from studio.projects.access import signed_in, tenants_of
from studio.projects.models import Tenant
from studio.sso.models import Identity
from studio.web.admin import ReadOnlyAdmin


@admin.register(Identity)
class IdentityAdmin(ReadOnlyAdmin):
    """Deleting one disconnects its account, or lets an erased person start afresh."""

    list_display = ["__str__", "user", "issuer", "created_at", "refused_at"]
    list_select_related = ["user"]
    search_fields = ["user__username"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return signed_in(request).is_superuser

    def delete_model(self, request: HttpRequest, obj: Identity) -> None:
        person = trail.mention(obj.user) if obj.user else trail.ERASED
        for tenant in tenants_of(obj.user) if obj.user else Tenant.objects.order_by("pk"):
            trail.append(signed_in(request), tenant, "IdentityDeleted", f"Parted {person} from {obj.issuer}.", WHY)
        obj.delete()

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Identity]) -> None:
        for identity in queryset:
            self.delete_model(request, identity)
