import os
from urllib.parse import unquote, urlsplit

from studio.settings.addresses import PUBLIC_URL
from studio.settings.environment import address

_ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_mail = address("A11Y_STUDIO_SMTP_URL", _ports, "smtp+tls://user:password@host:587")
SENDS_EMAIL = bool(_mail.geturl())
if SENDS_EMAIL:
    EMAIL_HOST, EMAIL_PORT = _mail.hostname, _mail.port or _ports[_mail.scheme]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_mail.username or ""), unquote(_mail.password or "")
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    os.environ.get("A11Y_STUDIO_MAIL_FROM") or f"a11y-studio@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)
