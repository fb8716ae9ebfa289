import os
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from studio.settings.environment import origins, words

PUBLIC_URL = os.environ.get("A11Y_STUDIO_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += words("A11Y_STUDIO_ALLOWED_HOSTS")
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise ImproperlyConfigured("A11Y_STUDIO_URL must look like https://studio.example.com, with no path.")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
# Cookies ignore ports, so the default names would clash with other Django sites on localhost.
SESSION_COOKIE_NAME = "a11y_studio_session"
CSRF_COOKIE_NAME = "a11y_studio_csrf"

ALLOWED_ORIGINS = origins("A11Y_STUDIO_ALLOWED_ORIGINS")  # for audits of URLs
