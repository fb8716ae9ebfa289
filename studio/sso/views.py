import time
from collections.abc import Callable
from functools import wraps

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET

from studio.projects.models import User
from studio.projects.sign_in_limits import confirm_password
from studio.sso import accounts
from studio.sso.provider import Person, Refused, person_returning, send_to_provider
from studio.web.forms import posted

NEXT, WAITING = "sso-next", "sso-waiting"  # keys in the session
SECONDS_TO_CONFIRM = 600

View = Callable[[HttpRequest], HttpResponse]


def sign_in_step(view: View) -> View:
    @login_not_required
    @never_cache
    @wraps(view)
    def step(request: HttpRequest) -> HttpResponse:
        try:
            if not settings.OIDC_ISSUER:
                raise Refused("This studio has no single sign-on.")
            return view(request)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("sign-in")

    return step


@sign_in_step
@require_GET
def start(request: HttpRequest) -> HttpResponse:
    """Reached by a link. After a form, the policy's `form-action` would stop the redirect to the provider."""
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    request.session[NEXT] = wanted if is_ours else reverse("home")
    return send_to_provider(request, settings.PUBLIC_URL + reverse("sso-callback"))


@sign_in_step
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    person = person_returning(request)
    try:
        return _enter(request, accounts.account_of(person))
    except accounts.NeedsPassword as needed:
        request.session.cycle_key()
        request.session[WAITING] = [needed.user.pk, person, time.time() + SECONDS_TO_CONFIRM]
        return redirect("sso-connect")


class PasswordForm(forms.Form):
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(posted(request))
        self.request, self.user = request, user

    def clean_password(self) -> str:
        confirm_password(self.request, self.user, self.cleaned_data["password"])
        return self.cleaned_data["password"]


@sign_in_step
@sensitive_post_parameters()
def connect(request: HttpRequest) -> HttpResponse:
    user_id, person, deadline = request.session.get(WAITING, [None, None, 0])
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or time.time() > deadline:
        raise Refused("That took too long. Sign in again.")
    form = PasswordForm(request, user)
    is_disowned = "new" in request.POST  # or typing in another's address would keep them out
    if is_disowned or form.is_valid():
        del request.session[WAITING]
        return _enter(request, accounts.connect(Person(*person), None if is_disowned else user))
    return render(request, "accounts/connect.html", {"form": form, "account": user, "provider": settings.OIDC_NAME})


def _enter(request: HttpRequest, user: User) -> HttpResponse:
    wanted = request.session.pop(NEXT, "home")
    login(request, user)
    return redirect(wanted)
