import os
import re
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from studio.settings.environment import address, origins, switch, words

PUBLIC_URL = os.environ.get("A11Y_STUDIO_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += words("A11Y_STUDIO_ALLOWED_HOSTS")
if PUBLIC_URL:
    _public = address("A11Y_STUDIO_URL", ["http", "https"], "https://studio.example.com")
    if _public.path.strip("/") or re.search(r"[?#@\s]", PUBLIC_URL):
        raise ImproperlyConfigured("A11Y_STUDIO_URL must look like https://studio.example.com, with no path.")
    ALLOWED_HOSTS.append(re.sub(r":\d*$", "", _public.netloc).lower())  # `hostname` would drop IPv6's brackets
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if switch("A11Y_STUDIO_ENFORCE_HTTPS"):
    if not SESSION_COOKIE_SECURE:
        raise ImproperlyConfigured("A11Y_STUDIO_ENFORCE_HTTPS needs an A11Y_STUDIO_URL that starts with https://.")
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]  # monitors call the process itself, not the proxy
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
elif SESSION_COOKIE_SECURE:
    # HSTS and the redirect are then the proxy's job. Behind one that does not name the scheme, ours would loop.
    SILENCED_SYSTEM_CHECKS = ["security.W004", "security.W008"]
# Cookies ignore ports, so the default names would clash with other Django sites on localhost.
SESSION_COOKIE_NAME = "a11y_studio_session"
CSRF_COOKIE_NAME = "a11y_studio_csrf"

ALLOWED_ORIGINS = origins("A11Y_STUDIO_ALLOWED_ORIGINS")  # for audits of URLs
