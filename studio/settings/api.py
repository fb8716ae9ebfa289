from typing import Any

from studio.settings.environment import positive_number
from studio.settings.jobs import REDIS_URL

# For each token. A waiting `audit --server` reads 240 times a minute, and many pipelines share one token.
API_READS_PER_MINUTE = positive_number("A11Y_STUDIO_API_READS_PER_MINUTE", 24_000)
API_WRITES_PER_MINUTE = positive_number("A11Y_STUDIO_API_WRITES_PER_MINUTE", 2_400)

# Without Redis a studio is one process, so its own memory holds the whole count.
_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES: dict[str, Any] = {
    "default": {"BACKEND": _IN_MEMORY},
    "rates": {"BACKEND": _IN_MEMORY, "LOCATION": "rates", "OPTIONS": {"MAX_ENTRIES": 20_000}},
}
if REDIS_URL:
    CACHES["rates"] = {"BACKEND": "studio.api.rates.SharedRedisCache", "LOCATION": REDIS_URL}
