"""Reading settings from environment variables."""

import os
import re
from collections.abc import Collection
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

_ON, _OFF = ("1", "true", "on", "yes"), ("", "0", "false", "off", "no")


def positive_number(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {text!r}.")
    return int(text)


def words(name: str) -> list[str]:
    """A list, with commas or spaces between its entries."""
    return os.environ.get(name, "").replace(",", " ").split()


def origins(name: str) -> list[str]:
    listed = words(name)
    if not all(re.fullmatch(r"https?://(?:[\w.-]+|\[[\w:.]+\])(?::\d{1,5})?/?", it, re.ASCII) for it in listed):
        raise ImproperlyConfigured(f"{name} must list origins like https://shop.example, with no path.")
    return listed


def switch(name: str) -> bool:
    """A word that means neither is refused, or a safeguard would be off while the operator took it to be on."""
    text = os.environ.get(name, "").lower()
    if text not in (*_ON, *_OFF):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {text!r}.")
    return text in _ON


def address(name: str, schemes: Collection[str], example: str, needs_host: bool = True) -> SplitResult:
    """The refusal quotes none of it, since it may hold a password."""
    try:
        parts = urlsplit(os.environ.get(name, ""))
        has_place = (parts.hostname or not needs_host) and parts.port != 0
        if not parts.geturl() or (parts.scheme in schemes and has_place):
            return parts
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must look like {example}.")
