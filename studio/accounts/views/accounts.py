from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.debug import sensitive_post_parameters

from studio.accounts import first_admin
from studio.accounts.forms import ChangePasswordForm, ChoosePasswordForm, EmailForm, FirstAdminForm
from studio.audit_log import trail
from studio.projects.access import signed_in, tenants_of
from studio.projects.password_links import link_tokens
from studio.projects.sign_in_limits import confirm_password, count_attempt, may_use_password
from studio.web.forms import posted, refusals_on


@login_not_required
@sensitive_post_parameters()
def setup(request: HttpRequest, key: str) -> HttpResponse:
    if first_admin.is_valid_key(key):
        form = FirstAdminForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return render(request, "accounts/setup.html", {"form": form})
        user = form.save(commit=False)
        if first_admin.save_first_admin(user):
            login(request, user)
            return redirect("home")
    return render(request, "accounts/setup.html", status=404)


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["username"].widget.attrs["autofocus"] = not settings.OIDC_ISSUER  # or focus skips the SSO button
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            needs_first_admin=first_admin.needs_first_admin(),
            provider=settings.OIDC_NAME if settings.OIDC_ISSUER else None,
            is_for_operators=settings.OIDC_ONLY,
            **kwargs,
        )


class RecordsPassword:
    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        for tenant in tenants_of(form.user):
            trail.append(form.user, tenant, "PasswordChanged", "Chose a new password.")
        return super().form_valid(form)  # type: ignore[misc]


class ForgotPassword(SuccessMessageMixin, auth_views.PasswordResetView):
    template_name = "accounts/forgot.html"
    token_generator = link_tokens
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("sign-in")
    success_message = "If an account has that address, a link is on its way."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_email=settings.SENDS_EMAIL, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        self.extra_email_context = {"studio": settings.PUBLIC_URL}
        with refusals_on(form):
            if settings.SENDS_EMAIL:
                count_attempt(self.request, f"reset {form.cleaned_data['email']}")
                return super().form_valid(form)
        return self.form_invalid(form)


@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not user.has_usable_password():
        return _kept_by_provider(request, "Your e-mail address")
    form = EmailForm(posted(request), request=request, user=user)
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, "Your e-mail address is saved.")
        return redirect("home")
    return render(request, "design/form_page.html", {"form": form, "heading": "Your e-mail address", "verb": "Save"})


class AcceptInvitation(RecordsPassword, auth_views.PasswordResetConfirmView):
    template_name = "accounts/invitation.html"
    token_generator = link_tokens
    form_class = ChoosePasswordForm
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        self.post_reset_login = may_use_password(form.user)
        return super().form_valid(form)


class LimitedChangePasswordForm(ChangePasswordForm):
    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        confirm_password(self.request, signed_in(self.request), self.cleaned_data["old_password"])
        return self.cleaned_data["old_password"]


class ChangePassword(RecordsPassword, SuccessMessageMixin, auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = LimitedChangePasswordForm
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not signed_in(request).has_usable_password():
            return _kept_by_provider(request, "Your password")
        return super().get(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


def _kept_by_provider(request: HttpRequest, heading: str) -> HttpResponse:
    return render(request, "accounts/kept_by_provider.html", {"heading": heading, "provider": settings.OIDC_NAME})
