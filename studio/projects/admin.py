from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.http import HttpRequest

from studio.projects.models import Membership, Project, Tenant, Token, User


class MembershipInline(admin.TabularInline):
    model = Membership
    autocomplete_fields = ["user", "project"]
    extra = 1


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):
    fieldsets = [*(auth_admin.UserAdmin.fieldsets or ()), ("Studio", {"fields": ["home_tenant"]})]
    inlines = [MembershipInline]


@admin.register(Tenant)
class TenantAdmin(admin.ModelAdmin):
    list_display = ["name", "slug", "created_at"]
    prepopulated_fields = {"slug": ["name"]}
    filter_horizontal = ["admins"]


@admin.register(Project)
class ProjectAdmin(admin.ModelAdmin):
    list_display = ["name", "slug", "tenant", "created_at"]
    list_filter = ["tenant"]
    search_fields = ["name", "slug"]
    prepopulated_fields = {"slug": ["name"]}
    inlines = [MembershipInline]

    def get_readonly_fields(self, request: HttpRequest, obj: Project | None = None) -> list[str]:
        # Its files are stored under its tenant, so a project cannot move.
        return ["tenant"] if obj else []


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin):
    list_display = ["name", "prefix", "project", "last_used_at", "revoked_at"]
    readonly_fields = ["project", "prefix", "created_at", "last_used_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # made on the project's settings page, which can show the secret
