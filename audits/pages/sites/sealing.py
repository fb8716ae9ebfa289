"""A site's request holds its credentials, so it is stored only encrypted."""

import base64

import msgspec
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac

from audits.engine.sites.request import SiteRequest
from studio.files.errors import UploadRefused


def seal(site: SiteRequest) -> str:
    return _fernet().encrypt(msgspec.json.encode(site)).decode()


def unseal(sealed: str) -> SiteRequest:
    try:
        return msgspec.json.decode(_fernet().decrypt(sealed), type=SiteRequest)
    except InvalidToken as error:
        raise UploadRefused(
            "The URLs and credentials were stored under another secret key. "
            "Give the server and its workers the same key, or start a new audit."
        ) from error


def _fernet() -> Fernet:
    key = salted_hmac("site-credentials", "", secret=settings.SECRET_KEY, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
