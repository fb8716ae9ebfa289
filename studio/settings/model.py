import os
import re

from django.core.exceptions import ImproperlyConfigured

from studio.settings.environment import positive_number

_OFF = ("0", "false", "off", "no")

MODEL_URL = os.environ.get("A11Y_STUDIO_MODEL_URL", "").strip().rstrip("/")
MODEL_NAME = os.environ.get("A11Y_STUDIO_MODEL_NAME", "").strip()
MODEL_KEY = os.environ.get("A11Y_STUDIO_MODEL_KEY", "").strip()
MODEL_STREAMS = os.environ.get("A11Y_STUDIO_MODEL_STREAM", "").lower() not in _OFF
MODEL_SEES_IMAGES = os.environ.get("A11Y_STUDIO_MODEL_IMAGES", "").lower() not in _OFF
MODEL_SECONDS: float = positive_number("A11Y_STUDIO_MODEL_SECONDS", 120)
MODEL_INPUT_CHARACTERS = positive_number("A11Y_STUDIO_MODEL_INPUT_CHARACTERS", 24_000)
MODEL_OUTPUT_TOKENS = positive_number("A11Y_STUDIO_MODEL_OUTPUT_TOKENS", 8_000)
MODEL_DAILY_REQUESTS = positive_number("A11Y_STUDIO_MODEL_DAILY_REQUESTS", 500)

if MODEL_URL:
    if not re.fullmatch(r"https?://(?:[\w.-]+|\[[\w:.]+\])(?::\d{1,5})?(?:/[\w.~%@:/-]*)?", MODEL_URL, re.ASCII):
        raise ImproperlyConfigured(
            "A11Y_STUDIO_MODEL_URL must look like https://models.example/v1, with no password or query."
        )
    if not 0 < len(MODEL_NAME) <= 200 or not MODEL_NAME.isprintable():
        raise ImproperlyConfigured("A11Y_STUDIO_MODEL_NAME must name the model, since A11Y_STUDIO_MODEL_URL is set.")
    if not re.fullmatch(r"[!-~]*", MODEL_KEY):
        raise ImproperlyConfigured("A11Y_STUDIO_MODEL_KEY has a space or a character that a header cannot hold.")
