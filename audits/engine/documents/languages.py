"""Chooses the language to declare for a document that declares none: never one that its own text speaks against."""

import re

from audits.engine.documents.language_guess import guess_language
from audits.engine.documents.model import DocumentFix
from audits.engine.findings import Choice
from audits.engine.language_model import NO_LANGUAGE, english_name, language_model

SAMPLE_CHARACTERS = 3000
WORD = re.compile(r"[^\W\d_]+")
# By how much, in the model's log-likelihood, one language must lead another to rule it out, or to be written unasked.
DOUBTING_MARGIN, DECIDING_MARGIN = 8, 60
FEWEST_LETTERS = 80  # to decide by
SAME_LANGUAGE = {"nb": "no", "iw": "he", "fil": "tl"}  # a tag, and the model's name for it
OFFERED = 3
COMMONEST = ("en", "es", "fr", "de")  # offered where the text suggests none


def language_fix(text: str, expected: str | None, source: str = "the organisation's default") -> DocumentFix:
    """`expected` is the language that something other than the text suggests, and `source` says what."""
    text = " ".join(WORD.findall(text[:SAMPLE_CHARACTERS]))
    if expected and fits(text, expected):
        reason = f"Sets the language to {_named(expected)}, which is {source}."
        return DocumentFix(grade="safe", reason=reason, action="language", value=expected)
    guess = guess_language(text)
    # The model takes half a second to load. English, and a few labels that tell nothing, are spared that.
    needs_model = guess != "en" and bool(expected or guess or not text.isascii())
    ranking = _ranking(text) if needs_model else []
    is_decided = bool(ranking) and len(text) >= FEWEST_LETTERS and ranking[0][1] - ranking[1][1] >= DECIDING_MARGIN
    likely = [tag for tag, _ in ranking if len(tag) == 2 and tag not in NO_LANGUAGE][:OFFERED]
    if guess == "en" or (is_decided and likely[0] == ranking[0][0]):
        found = likely[0] if likely else "en"
        reason = f"Sets the language to {_named(found)}, going by the text."
        return DocumentFix(grade="review", reason=reason, action="language", value=found)
    tags = dict.fromkeys([*(likely or COMMONEST), *filter(None, [expected]), "en"])
    return DocumentFix(
        grade="input",
        reason="Sets the language, so that a screen reader pronounces the text rightly.",
        answered="Sets the language to {}.",
        action="language",
        question="Which language is it written in? Choose one, or give a tag such as en-GB.",
        may_be_other=True,
        choices=[Choice(value=it, label=_named(it)) for it in tags],
    )


def fits(text: str, tag: str) -> bool:
    """Whether nothing in the text speaks against the language."""
    language = tag.partition("-")[0].lower()
    if not WORD.search(text) or guess_language(text) == language == "en":
        return True
    ranking = _ranking(text)
    own = dict(ranking).get(SAME_LANGUAGE.get(language, language))
    return own is not None and (ranking[0][0] in NO_LANGUAGE or ranking[0][1] - own < DOUBTING_MARGIN)


def _ranking(text: str) -> list[tuple[str, float]]:
    return list(language_model().rank(text.lower()))


def _named(tag: str) -> str:
    name = english_name(tag)
    return f"{name} ({tag})" if name else tag
