"""Which addresses may be called. They are read by the parser that will call them, so the two cannot disagree."""

from django.conf import settings
from django.core.exceptions import ValidationError

MAX_URL_LENGTH = 2000
USUAL_PORTS = {"http": ":80", "https": ":443"}
NONE_ALLOWED = "This studio may not send webhooks yet. Its operator lists origins in A11Y_STUDIO_WEBHOOK_ORIGINS."


def allowed_origin_of(url: str) -> str:
    """Raises ValidationError. No message repeats more of the address than its origin."""
    if not settings.WEBHOOK_ORIGINS:
        raise ValidationError(NONE_ALLOWED)
    if len(url) > MAX_URL_LENGTH:
        raise ValidationError(f"An address has at most {MAX_URL_LENGTH:,} characters.")
    if not (origin := _origin_of(url)):
        raise ValidationError("The address must begin with http:// or https://, and hold no user or password.")
    if not is_allowed(origin):
        raise ValidationError(f"{origin} is not among the origins that this studio’s operator allows.")
    return origin


def is_allowed(origin: str) -> bool:
    return origin in map(_origin_of, settings.WEBHOOK_ORIGINS)


def _origin_of(url: str) -> str | None:
    import httpx

    try:
        parsed = httpx.URL(url)
    except (httpx.InvalidURL, UnicodeError):
        return None
    if parsed.scheme not in USUAL_PORTS or not parsed.raw_host or parsed.userinfo:
        return None
    return f"{parsed.scheme}://{parsed.netloc.decode()}".removesuffix(USUAL_PORTS[parsed.scheme])
