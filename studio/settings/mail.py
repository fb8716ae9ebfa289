import os
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from studio.settings.addresses import PUBLIC_URL

_mail = urlsplit(os.environ.get("A11Y_STUDIO_SMTP_URL", ""))
SENDS_EMAIL = bool(_mail.geturl())
if SENDS_EMAIL:
    _ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    try:
        EMAIL_PORT = _mail.port or _ports[_mail.scheme]
        EMAIL_HOST = _mail.hostname or ""
        if _mail.scheme not in _ports or not EMAIL_HOST:
            raise ValueError
    except (KeyError, ValueError) as error:
        raise ImproperlyConfigured("A11Y_STUDIO_SMTP_URL must look like smtp+tls://user:password@host:587.") from error
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_mail.username or ""), unquote(_mail.password or "")
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    os.environ.get("A11Y_STUDIO_MAIL_FROM") or f"a11y-studio@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)
