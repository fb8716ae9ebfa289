"""The model that identifies a text's language, and languages' names. Both load slowly, so on first use."""

from functools import cache
from typing import Any

NO_LANGUAGE = ("la", "zxx")  # filler text reads as Latin


@cache
def language_model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def english_name(tag: str) -> str | None:
    from babel import Locale

    return Locale("en").languages.get(tag.partition("-")[0].lower())
