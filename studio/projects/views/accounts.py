from typing import Any

from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.debug import sensitive_post_parameters

from studio.projects import first_admin
from studio.projects.forms import ChangePasswordForm, ChoosePasswordForm, FirstAdminForm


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


class AcceptInvitation(auth_views.PasswordResetConfirmView):
    template_name = "accounts/invitation.html"
    form_class = ChoosePasswordForm
    post_reset_login = True
    success_url = reverse_lazy("home")


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."
