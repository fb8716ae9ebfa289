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

from studio.projects import first_admin
from studio.projects.access import signed_in
from studio.projects.forms import ChangePasswordForm, ChoosePasswordForm, EmailForm, FirstAdminForm
from studio.projects.members import tenants_of
from studio.projects.sign_in_limits import count_attempt
from studio.record import trail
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

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_first_admin=first_admin.needs_first_admin(), **kwargs)


class RecordsPassword:
    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        for tenant in tenants_of(form.user):
            trail.append(form.user, tenant, "PasswordChanged", "Chose a new password.")
        return super().form_valid(form)  # type: ignore[misc]


class ForgotPassword(SuccessMessageMixin, auth_views.PasswordResetView):
    template_name = "accounts/forgot.html"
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
    form = EmailForm(posted(request), request=request, user=user)
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, "Your e-mail address is saved.")
        return redirect("home")
    return render(request, "design/form_page.html", {"form": form, "heading": "Your e-mail address", "verb": "Save"})


class AcceptInvitation(RecordsPassword, auth_views.PasswordResetConfirmView):
    template_name = "accounts/invitation.html"
    form_class = ChoosePasswordForm
    post_reset_login = True
    success_url = reverse_lazy("home")


class ChangePassword(RecordsPassword, SuccessMessageMixin, auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."
