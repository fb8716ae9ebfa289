"""Results that are slow to work out, kept by this process under a key that names all that they depend on."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar

from django.core.cache import cache

Result = TypeVar("Result")

CACHE_SECONDS = 3600
KEPT_UNPACKED = 32  # the cache pickles, and a large result takes longer to unpickle than a page takes to draw


@dataclass
class _Entry:
    value: Any = None
    lock: Any = field(default_factory=Lock)


def remembered(key: tuple[object, ...], work_out: Callable[[], Result]) -> Result:
    """Readers share the result, so do not change it. Those who come while it is worked out wait for it."""
    name = hashlib.sha256(repr(key).encode()).hexdigest()
    entry = _entry(name)
    with entry.lock:
        if entry.value is None:
            entry.value = cache.get(name)
        if entry.value is None:
            entry.value = work_out()
            cache.set(name, entry.value, CACHE_SECONDS)
        return entry.value


@lru_cache(maxsize=KEPT_UNPACKED)
def _entry(_name: str) -> _Entry:
    return _Entry()
