"""The phrases of vocabulary.toml, by their stems."""

import tomllib
from collections import defaultdict
from pathlib import Path

from compare.engine.tables.model.words import stem_set, stems

Phrase = tuple[str, ...]

_SOURCE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _phrases(listing: str) -> list[Phrase]:
    return [stems(phrase) or (phrase.strip(),) for phrase in listing.split(",")]


def _senses() -> dict[Phrase, frozenset[str]]:
    found: dict[Phrase, frozenset[str]] = defaultdict(frozenset)
    for words, meanings in [*((it, it) for it in _SOURCE["synonyms"].values()), *_SOURCE["hints"].items()]:
        for phrase in _phrases(words):
            found[phrase] |= stem_set(meanings)
    return dict(found)


CUES = {phrase: cue for cue, listing in _SOURCE["cues"].items() for phrase in _phrases(listing)} | {(",",): "joint"}
BOUNDS = {phrase.strip(): bound for bound, listing in _SOURCE["bounds"].items() for phrase in listing.split(",")}
PARAPHRASES = {phrase: text.split() for words, text in _SOURCE["paraphrases"].items() for phrase in _phrases(words)}
SENSES = _senses()
LABELS = {quality: stem_set(listing) for quality, listing in _SOURCE["labels"].items()}
FLOWS = {it: way for name, way in (("in", 1), ("out", -1), ("neither", 0)) for it in _phrases(_SOURCE["money"][name])}
GIVEN = dict.fromkeys(_phrases(_SOURCE["money"]["given"]), -1)

DIRECTIONS = {"up": 1, "over": 1, "better": 1, "down": -1, "under": -1, "worse": -1, "flat": 0}
EXTREMES = {"highest": 1, "best": 1, "lowest": -1, "worst": -1, "next": 1}
BREAKS = {"joint", "turn", "that", "cause"}
FILLERS = {"light", "preposition", "be", "at", "to", "by", "of", "between", "we", "pronoun", "respectively", *BREAKS}
