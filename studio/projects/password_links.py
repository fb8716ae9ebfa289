"""One-time links for choosing a password. Only a person's newest link works."""

from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from studio.projects.models import User


class NewestLinkOnly(PasswordResetTokenGenerator):
    @transaction.atomic
    def make_token(self, user: Any) -> str:
        end_links(user)
        return super().make_token(user)

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return super()._make_hash_value(user, timestamp) + (f" {user.link_number}" if user.link_number else "")


link_tokens = NewestLinkOnly()


def new_link_path(user: User) -> str:
    return reverse("invitation", args=[urlsafe_base64_encode(str(user.pk).encode()), link_tokens.make_token(user)])


def end_links(user: User) -> None:
    User.objects.filter(pk=user.pk).update(link_number=F("link_number") + 1)
    user.refresh_from_db(fields=["link_number"])
