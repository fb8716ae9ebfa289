"""Limits guesses at passwords. It is a backend, so it covers Django admin's sign-in too."""

import hashlib
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone

from studio.projects.models import SignInFailure, User

WINDOW = timedelta(minutes=15)
# One stranger cannot lock a person out: that takes several addresses.
FOR_NAME_AT_ADDRESS, FOR_NAME, FOR_ADDRESS = 5, 20, 50


class LimitedBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        attempt = count_attempt(request, username or "")
        user = super().authenticate(request, username and _as_stored(username), password, **kwargs)
        if user:
            SignInFailure.objects.filter(username=attempt.username, address=attempt.address).delete()
        if user and not may_use_password(user):
            raise ValidationError(f"Passwords are turned off here. Sign in with {settings.OIDC_NAME}.")
        return user


def _as_stored(name: str) -> str:
    """A name's case does not matter, unless two accounts differ only by it."""
    alike = list(User.objects.filter(username__iexact=name).values_list("username", flat=True)[:2])
    return alike[0] if len(alike) == 1 else name


def may_use_password(user: User) -> bool:
    """Operators always may, for the day when the provider is away."""
    return user.is_superuser or not settings.OIDC_ONLY


def confirm_password(request: HttpRequest, user: User, password: str) -> None:
    """For a page that asks for a known person's password. Guesses there count as those at signing in do."""
    attempt = count_attempt(request, user.username)
    if not user.check_password(password):
        raise ValidationError("That is not your password.")
    attempt.delete()


def count_attempt(request: HttpRequest | None, name: str) -> SignInFailure:
    """Written before it is weighed, so that guesses sent all at once are all counted. Forms show what it raises."""
    SignInFailure.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    attempt = SignInFailure.objects.create(
        username=hashlib.sha256(name.casefold().encode()).hexdigest(),
        address=request.META.get("REMOTE_ADDR", "")[:45] if request else "",
    )
    for_name = SignInFailure.objects.filter(username=attempt.username)
    if (
        for_name.filter(address=attempt.address).count() > FOR_NAME_AT_ADDRESS
        or for_name.count() > FOR_NAME
        or SignInFailure.objects.filter(address=attempt.address).count() > FOR_ADDRESS
    ):
        attempt.delete()
        raise ValidationError("There were too many attempts. Wait 15 minutes, then try again.")
    return attempt
