import os
import re

from django.core.exceptions import ImproperlyConfigured

from studio.settings.environment import switch

AUTH_USER_MODEL = "projects.User"
AUTHENTICATION_BACKENDS = ["studio.projects.sign_in_limits.LimitedBackend"]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

OIDC_ISSUER = os.environ.get("A11Y_STUDIO_OIDC_ISSUER", "")
OIDC_CLIENT_ID = os.environ.get("A11Y_STUDIO_OIDC_CLIENT_ID", "")
OIDC_CLIENT_SECRET = os.environ.get("A11Y_STUDIO_OIDC_CLIENT_SECRET", "")
OIDC_NAME = os.environ.get("A11Y_STUDIO_OIDC_NAME") or "single sign-on"
OIDC_TENANT = os.environ.get("A11Y_STUDIO_OIDC_TENANT") or "default"
OIDC_ONLY = switch("A11Y_STUDIO_OIDC_ONLY")
if OIDC_ISSUER or OIDC_CLIENT_ID or OIDC_ONLY:
    if not re.fullmatch(r"(https://[^/?#\s]+|http://(localhost|127\.0\.0\.1)(:\d+)?)(/[^?#\s]*)?", OIDC_ISSUER):
        raise ImproperlyConfigured("A11Y_STUDIO_OIDC_ISSUER must look like https://login.example.com/staff.")
    if not OIDC_CLIENT_ID:
        raise ImproperlyConfigured("A11Y_STUDIO_OIDC_ISSUER needs A11Y_STUDIO_OIDC_CLIENT_ID.")
