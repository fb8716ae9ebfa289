from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from studio.accounts import members, tokens
from studio.accounts.forms import MemberForm, PersonalTokenForm, RoleForm, TokenForm
from studio.projects.access import get_project, has_role, lock_project, require_admin, signed_in
from studio.projects.models import Project, Role, User
from studio.web.forms import refusals_as_messages


@require_safe
def show(request: HttpRequest, tenant: str, slug: str) -> HttpResponse:
    return _page(request, get_project(signed_in(request), tenant, slug))


@require_POST
@never_cache
def add_member(request: HttpRequest, tenant: str, slug: str) -> HttpResponse:
    project = get_project(signed_in(request), tenant, slug)
    require_admin(signed_in(request), project)
    form = MemberForm(request.POST)
    if not form.is_valid():
        return _page(request, project, member_form=form)
    username, role = form.cleaned_data["username"], form.cleaned_data["role"]

    def warn(why: str) -> None:
        messages.warning(request, f"The invitation was not e-mailed. {why} Send {username} the link below yourself.")

    try:
        invitation = members.add_member(signed_in(request), project, username, role, form.cleaned_data["email"], warn)
    except ValidationError as error:
        form.add_error(None, error)
        return _page(request, project, member_form=form)
    if invitation:
        return _page(request, project, invited=username, invitation=request.build_absolute_uri(invitation))
    messages.success(request, f"{username} already had an account, and now has the {role.label.lower()} role here.")
    return redirect(project.settings_url)


@require_POST
def change_role(request: HttpRequest, tenant: str, slug: str, membership_id: int) -> HttpResponse:
    project = get_project(signed_in(request), tenant, slug)
    require_admin(signed_in(request), project)
    member, form = get_object_or_404(project.memberships, pk=membership_id).user, RoleForm(request.POST)
    with refusals_as_messages(request):
        if not form.is_valid():
            raise ValidationError("Choose a role from the list.")
        role = form.cleaned_data["role"]
        members.set_member(signed_in(request), project, member.username, role)
        messages.success(request, f"{member} now has the {role.label.lower()} role.")
    return redirect(project.settings_url)


@require_POST
def remove_member(request: HttpRequest, tenant: str, slug: str, membership_id: int) -> HttpResponse:
    user = signed_in(request)
    project = get_project(user, tenant, slug)
    membership = get_object_or_404(project.memberships, pk=membership_id)
    try:
        members.remove_member(user, membership)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    else:
        messages.success(request, f"{membership.user} is no longer a member of {project}.")
    return redirect(project.settings_url if has_role(user, project, Role.VIEWER) else "home")


@require_POST
@never_cache
def reset_password(request: HttpRequest, tenant: str, slug: str, membership_id: int) -> HttpResponse:
    project = get_project(signed_in(request), tenant, slug)
    membership = get_object_or_404(project.memberships, pk=membership_id)
    require_admin(signed_in(request), project)
    with refusals_as_messages(request):
        # Reloading the page would otherwise invalidate the link that was just sent.
        if request.POST.get("link_number") not in (None, str(membership.user.link_number)):
            raise ValidationError(f"A link for {membership.user} was already made. To replace it, ask for one again.")
        link = request.build_absolute_uri(members.password_reset_path(signed_in(request), membership))
        return _page(request, project, invited=membership.user.username, invitation=link)
    return redirect(project.settings_url)


@require_POST
@never_cache
@transaction.atomic
def create_token(request: HttpRequest, tenant: str, slug: str) -> HttpResponse:
    project = get_project(signed_in(request), tenant, slug)
    if "personal" in request.POST:
        return _create_personal_token(request, project)
    require_admin(signed_in(request), project)
    form = TokenForm(request.POST)
    if not _is_new_token(form, project, None):
        return _page(request, project, token_form=form)
    # Shown in this response, not after a redirect, so that the secret is never put in the session.
    secret = tokens.create_token(signed_in(request), project, form.cleaned_data["name"], form.cleaned_data["scopes"])
    return _page(request, project, secret=secret)


def _create_personal_token(request: HttpRequest, project: Project) -> HttpResponse:
    form = PersonalTokenForm(request.POST)
    if not _is_new_token(form, project, signed_in(request)):
        return _page(request, project, personal_form=form)
    name, scopes = form.cleaned_data["name"], form.cleaned_data["scopes"]
    secret = tokens.create_personal_token(signed_in(request), project, name, scopes)
    return _page(request, project, personal_secret=secret)


def _is_new_token(form: TokenForm, project: Project, owner: User | None) -> bool:
    """A name in use is refused, so a reload or a double click never makes a second token."""
    lock_project(project)
    if form.is_valid() and project.tokens.filter(user=owner, name=form.cleaned_data["name"], revoked_at=None).exists():
        form.add_error("name", "A token with this name already exists. Choose another name, or revoke that one first.")
    return not form.errors


@require_POST
def revoke_token(request: HttpRequest, tenant: str, slug: str, token_id: int) -> HttpResponse:
    project = get_project(signed_in(request), tenant, slug)
    token = get_object_or_404(project.tokens, pk=token_id)
    tokens.revoke_token(signed_in(request), token)
    messages.success(request, f"The {token} is revoked.")
    return redirect(project.settings_url)


def _page(request: HttpRequest, project: Project, **extra: Any) -> HttpResponse:
    in_use = list(tokens.tokens_of(signed_in(request), project).filter(revoked_at=None))
    context = {
        "project": project,
        "is_admin": has_role(signed_in(request), project, Role.ADMIN),
        "memberships": project.memberships.select_related("user").order_by("user__username"),
        "tokens": [token for token in in_use if not token.user],
        "personal_tokens": [token for token in in_use if token.user],
        "member_form": MemberForm(),
        "token_form": TokenForm(),
        "personal_form": PersonalTokenForm(),
        "server": request.build_absolute_uri("/").rstrip("/"),
    }
    return render(request, "projects/settings.html", context | extra)
