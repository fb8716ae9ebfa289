from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import Group
from django.http import HttpRequest

from studio.accounts.members import end_access
from studio.audit_log.admin import RecordedAdmin
from studio.projects.access import projects_of, signed_in
from studio.projects.models import Membership, Project, Tenant, Token, User

admin.site.unregister(Group)  # roles take their place
# Django's sidebar, autocomplete, two-box choosers, date pickers and inline tables fail the studio's own audit.
admin.site.enable_nav_sidebar = False


class MembershipInline(admin.StackedInline):
    model = Membership
    extra = 0


class AccessAdmin(RecordedAdmin):
    """Removing a role here revokes the user's password links and tokens, as it does in project settings."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        saved = form.instance
        former_admins = list(saved.admins.all()) if isinstance(saved, Tenant) else []
        super().save_related(request, form, formsets, change)
        operator = signed_in(request)
        for row in (row for formset in formsets for row in formset.initial_forms):
            now = row.instance  # the form may have changed its user or project
            user = User.objects.get(pk=row.initial.get("user") or now.user_id)
            project = Project.objects.get(pk=row.initial.get("project") or now.project_id)
            if not project.memberships.filter(user=user).exists():
                end_access(operator, user, [project])
        demoted = [it for it in former_admins if not saved.admins.contains(it)]
        if change and isinstance(saved, User) and {"is_active", "is_superuser"} & set(form.changed_data):
            demoted.append(saved)
        for user in demoted:
            kept = projects_of(user) if user.is_active else Project.objects.none()
            end_access(operator, user, Project.objects.exclude(pk__in=kept))


class WordedChoices(forms.Form):
    """Django leaves these radio buttons without a group label, so each option gets a complete label."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(field := self.fields.get("usable_password"), forms.ChoiceField):
            field.label, field.choices = "", [("true", "Signs in with a password"), ("false", "Has no password")]


class NewUserForm(WordedChoices, auth_forms.AdminUserCreationForm):
    pass


class PasswordForm(WordedChoices, auth_forms.AdminPasswordChangeForm):
    pass


@admin.register(User)
class UserAdmin(AccessAdmin, auth_admin.UserAdmin):
    fieldsets = [*(auth_admin.UserAdmin.fieldsets or ()), ("Studio", {"fields": ["home_tenant"]})]
    inlines = [MembershipInline]
    add_form, change_password_form = NewUserForm, PasswordForm
    filter_horizontal = ()
    readonly_fields = ["last_login", "date_joined"]

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        # The password page bypasses save_related, so its change is recorded here.
        if request.resolver_match and request.resolver_match.url_name == "auth_user_password_change":
            self.record(request, obj, "Changed", "password")
        return super().log_change(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        return []  # Django's admin log would keep the user's name. The audit trail records the deletion.


@admin.register(Tenant)
class TenantAdmin(AccessAdmin):
    list_display = ["name", "slug", "created_at"]
    prepopulated_fields = {"slug": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: Tenant | None = None) -> bool:
        return False  # deleting a tenant would delete its audit trail


@admin.register(Project)
class ProjectAdmin(AccessAdmin):
    list_display = ["name", "slug", "tenant", "created_at"]
    list_filter = ["tenant"]
    search_fields = ["name", "slug"]
    inlines = [MembershipInline]

    def get_readonly_fields(self, request: HttpRequest, obj: Project | None = None) -> list[str]:
        # Files are stored by tenant and audit entries by slug, so neither may change.
        return ["tenant", "slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Project | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}


@admin.register(Token)
class TokenAdmin(RecordedAdmin):
    list_display = ["name", "prefix", "project", "last_used_at", "revoked_at"]
    readonly_fields = ["project", "user", "scopes", "prefix", "created_at", "last_used_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # tokens are created in project settings, which can show the secret
