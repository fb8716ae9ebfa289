import os
import ssl
from typing import Any

from studio.settings.environment import address, positive_number

REDIS_URL = os.environ.get("REDIS_URL", "")
_redis = address("REDIS_URL", ["redis", "rediss"], "redis://:password@host:6379/0", needs_host=False)
EMBEDDED_WORKER = not REDIS_URL
JOB_LEASE_SECONDS = positive_number("A11Y_STUDIO_LEASE_SECONDS", 20)
JOB_MAX_ATTEMPTS = 3

CELERY_WORKER_CONCURRENCY = positive_number("A11Y_STUDIO_CONCURRENCY", 2)
CHUNK_FILES = positive_number("A11Y_STUDIO_CHUNK_FILES", 100)
DOCUMENT_PROCESSES = positive_number(
    "A11Y_STUDIO_DOCUMENT_PROCESSES", min(8, max(1, (os.cpu_count() or 1) // CELERY_WORKER_CONCURRENCY))
)
CELERY_WORKER_POOL = "threads"  # the heavy work is in child processes already
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "a11y-studio"
CELERY_TASK_PUBLISH_RETRY = False  # the sweeper dispatches again
# No limit. With one, the in-memory transport idles for seconds between tasks, and each acknowledgement that Redis
# misses takes a slot for good.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
# Left to itself, Celery would give the password to any certificate.
CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED} if _redis.scheme == "rediss" else False
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float]
CHANNEL_LAYERS: dict[str, Any]
if EMBEDDED_WORKER:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
    CHANNEL_LAYERS = {"default": {"BACKEND": "studio.timeline.layer.CrossThreadChannelLayer"}}
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 5, "max_retries": 0}
    CELERY_WORKER_DISABLE_PREFETCH = True  # a busy worker leaves messages to an idle one
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "studio.timeline.redis_layer.CancellableRedisChannelLayer",
            # The layer blocks on Redis for 5 seconds at a time; a shorter timeout drops idle sockets.
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_timeout": 15, "socket_connect_timeout": 5}]},
        }
    }
