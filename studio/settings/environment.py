"""Reading settings from environment variables."""

import os
import re

from django.core.exceptions import ImproperlyConfigured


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
