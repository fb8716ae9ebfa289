"""Secrets that the studio must read again are stored encrypted, under a key derived from its secret key."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac


class SealBroken(Exception):
    """The text was sealed under another secret key."""


def seal_text(text: str, purpose: str) -> str:
    """Each `purpose` has its own key, so it can never change once text is stored."""
    return _fernet(purpose).encrypt(text.encode()).decode()


def unseal_text(sealed: str, purpose: str) -> str:
    try:
        return _fernet(purpose).decrypt(sealed).decode()
    except InvalidToken as error:
        raise SealBroken from error


def _fernet(purpose: str) -> Fernet:
    key = salted_hmac(purpose, "", secret=settings.SECRET_KEY, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
