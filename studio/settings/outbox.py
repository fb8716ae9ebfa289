from django.core.exceptions import ImproperlyConfigured

from studio.settings.environment import origins, positive_number, words

WEBHOOK_ORIGINS = origins("A11Y_STUDIO_WEBHOOK_ORIGINS")
WEBHOOK_TIMEOUT_SECONDS = positive_number("A11Y_STUDIO_WEBHOOK_TIMEOUT_SECONDS", 10)

_waits = words("A11Y_STUDIO_WEBHOOK_RETRY_SECONDS")
if not all(wait.isdecimal() and len(wait) < 7 for wait in _waits):
    raise ImproperlyConfigured("A11Y_STUDIO_WEBHOOK_RETRY_SECONDS must list seconds under a million, like 5,60,600.")
WEBHOOK_RETRY_SECONDS = list(map(int, _waits)) or [5, 30, 120, 600, 1800, 3600, 7200, 14_400, 28_800, 30_000]
