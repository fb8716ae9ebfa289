"""The phrases of vocabulary.toml, by their lemmas."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from compare.engine.claims.language.tokens import Token, lemmas_of

Phrase = tuple[str, ...]
Meaning = TypeVar("Meaning")
LONGEST_PHRASE = 7

_SOURCE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _phrases(listing: str) -> list[Phrase]:
    return [lemmas_of(phrase) for phrase in listing.split(",")]


def _words(listing: str) -> list[str]:
    return [phrase[0] for phrase in _phrases(listing)]


ROLES = {phrase: role for role, listing in _SOURCE["roles"].items() for phrase in _phrases(listing)} | {(",",): "joint"}
BOUNDS = {phrase: bound for bound, listing in _SOURCE["bounds"].items() for phrase in _phrases(listing)}
SYNONYMS = {
    phrase: {other[0] for other in _phrases(listing) if len(other) == 1}
    for listing in _SOURCE["synonyms"].values()
    for phrase in _phrases(listing)
}
HINTS = {phrase: _words(columns) for verbs, columns in _SOURCE["hints"].items() for phrase in _phrases(verbs)}
DEMONYMS = dict(pair.strip().split(" ", 1) for pair in _SOURCE["names"]["demonyms"].split(","))
UNIT_NAMES = {pair[0]: pair[1] for pair in _phrases(_SOURCE["names"]["units"])}
MEASURES = {quality: frozenset(_words(listing)) for quality, listing in _SOURCE["measures"].items()}
FUNCTION_WORDS = frozenset(_words("a, an, the, of, in, on, at, to, for, by, and, with, from, be, as, or, it, us, no"))


def phrase_at(tokens: Sequence[Token], start: int, phrases: Mapping[Phrase, Meaning]) -> tuple[int, Meaning] | None:
    """The end and the meaning of the longest of the phrases that starts here. Hyphens count as spaces."""
    found = None
    words: Phrase = ()
    for end, token in enumerate(tokens[start : start + LONGEST_PHRASE], start + 1):
        if token.text != "-":
            words += (token.lemma,)
            if words in phrases:
                found = end, phrases[words]
        elif not words:
            break
    return found
