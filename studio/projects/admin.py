from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import Group
from django.http import HttpRequest

from studio.projects.models import Membership, Project, Tenant, Token, User
from studio.record.admin import RecordedAdmin

admin.site.unregister(Group)  # roles take their place
# Django's sidebar, autocomplete, two-box choosers, date pickers and inline tables fail the studio's own audit.
admin.site.enable_nav_sidebar = False


class MembershipInline(admin.StackedInline):
    model = Membership
    extra = 0


class WordedChoices(forms.Form):
    """Django ties the label of these radio buttons to nothing, so each says for itself what it means."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(field := self.fields.get("usable_password"), forms.ChoiceField):
            field.label, field.choices = "", [("true", "Signs in with a password"), ("false", "Has no password")]


class NewUserForm(WordedChoices, auth_forms.AdminUserCreationForm):
    pass


class PasswordForm(WordedChoices, auth_forms.AdminPasswordChangeForm):
    pass


@admin.register(User)
class UserAdmin(RecordedAdmin, auth_admin.UserAdmin):
    fieldsets = [*(auth_admin.UserAdmin.fieldsets or ()), ("Studio", {"fields": ["home_tenant"]})]
    inlines = [MembershipInline]
    add_form, change_password_form = NewUserForm, PasswordForm
    filter_horizontal = ()
    readonly_fields = ["last_login", "date_joined"]

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        # The password page saves by itself, and comes only through here.
        if request.resolver_match and request.resolver_match.url_name == "auth_user_password_change":
            self.record(request, obj, "Changed", "password")
        return super().log_change(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        return []  # Django's own log would keep the name. The audit trail has the deletion.


@admin.register(Tenant)
class TenantAdmin(RecordedAdmin):
    list_display = ["name", "slug", "created_at"]
    prepopulated_fields = {"slug": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: Tenant | None = None) -> bool:
        return False  # its audit trail would go with it


@admin.register(Project)
class ProjectAdmin(RecordedAdmin):
    list_display = ["name", "slug", "tenant", "created_at"]
    list_filter = ["tenant"]
    search_fields = ["name", "slug"]
    inlines = [MembershipInline]

    def get_readonly_fields(self, request: HttpRequest, obj: Project | None = None) -> list[str]:
        # Its files are stored under its tenant, and its trail under its slug.
        return ["tenant", "slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Project | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}


@admin.register(Token)
class TokenAdmin(RecordedAdmin):
    list_display = ["name", "prefix", "project", "last_used_at", "revoked_at"]
    readonly_fields = ["project", "user", "scopes", "prefix", "created_at", "last_used_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # made on the project's settings page, which can show the secret
