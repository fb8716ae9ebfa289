"""The authorization code flow. Authlib does discovery, PKCE, state and nonce, and checks the ID token."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10


class Refused(Exception):
    """The message is for the person who tried to sign in."""


class Person(NamedTuple):
    issuer: str
    subject: str  # hashed
    email: str  # empty unless the provider has verified it
    nickname: str


def send_to_provider(request: HttpRequest, callback: str) -> HttpResponse:
    with _explaining_failure():
        return _configured_client().authorize_redirect(request, callback)


def person_returning(request: HttpRequest) -> Person:
    with _explaining_failure():
        client = _configured_client()
        token = client.authorize_access_token(request)
        claims = token["userinfo"]  # there only once an ID token has passed its checks
        if not {"email", "email_verified"} <= claims.keys() and "userinfo_endpoint" in client.server_metadata:
            claims = _with_userinfo(claims, client, token)
        if not claims["sub"]:
            raise ValueError("The ID token has no subject.")
    email = str(claims.get("email") or "")
    return Person(
        issuer=claims["iss"],
        subject=hashlib.sha256(str(claims["sub"]).encode()).hexdigest(),
        email=email if claims.get("email_verified") in (True, "true") else "",  # Amazon Cognito sends text
        nickname=str(claims.get("preferred_username") or email).partition("@")[0],
    )


def _with_userinfo(claims: dict[str, Any], client: Any, token: Any) -> dict[str, Any]:
    from requests import HTTPError

    try:
        userinfo = client.userinfo(token=token)
    except HTTPError as error:
        # Some providers never let this client ask, so trying again would not help.
        if error.response is not None and error.response.status_code in (401, 403):
            return claims
        raise
    if userinfo.get("sub") != claims["sub"]:
        raise ValueError("The userinfo is about another subject than the ID token.")
    # An address and its `email_verified` count only together.
    source = userinfo if userinfo.get("email") and "email_verified" in userinfo else claims
    address = {"email": source.get("email") or userinfo.get("email"), "email_verified": source.get("email_verified")}
    return {**userinfo, **claims, **address}


def provider_keys() -> list[Any]:
    """Reads the provider's description and then its keys, as each sign-in does."""
    return _configured_client().fetch_jwk_set(force=True)["keys"]


def _configured_client() -> Any:
    return _client(settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET)


@cache
def _client(issuer: str, client_id: str, secret: str) -> Any:
    from authlib.integrations.django_client import OAuth  # slow to import, and most studios never need it

    return OAuth().register(
        "oidc",
        client_id=client_id,
        client_secret=secret or None,
        server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
        issuer=issuer,
        client_kwargs={
            "scope": "openid email profile",
            "code_challenge_method": "S256",
            "default_timeout": TIMEOUT_SECONDS,
        },
    )


@contextmanager
def _explaining_failure() -> Iterator[None]:
    from authlib.common.errors import AuthlibBaseError
    from joserfc.errors import JoseError

    try:
        yield
    except (AuthlibBaseError, JoseError, OSError, KeyError, ValueError, RuntimeError) as error:
        # The cause goes only to the log: anyone can put words in a callback's address.
        logger.warning("A sign-in through %s failed: %.300r", settings.OIDC_ISSUER, error)
        raise Refused(
            f"Signing in with {settings.OIDC_NAME} did not work. Try again. If it goes on, the studio's log says why."
        ) from error
