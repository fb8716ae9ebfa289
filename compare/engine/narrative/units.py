"""Passages with the keys by which they are matched. A key leaves out whatever the format alone decides."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from compare.engine.narrative.records import Passage

Keying = Callable[[str], str]

TYPOGRAPHY = str.maketrans("‘’‚‛“”„‐‑‒−", "''''\"\"\"----")
DECORATION = re.compile(r"[|•◦▪▫■□●○‣⁃∙·➢➤►▶\ue000-\uf8ff]|(?:[._]\s?){4,}")
TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|\S")
WORD_HYPHEN = re.compile(r"(?<=[^\W\d])-")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass
class Unit:
    passage: Passage
    key: str


def keying(source_engine: str, target_engine: str) -> Keying:
    """The key of two texts in a row is their keys in a row, so that text may be cut anew at any line's end."""

    def exact(text: str) -> str:
        return "".join(f"{token} " for token in TOKEN.findall(_plain(normalize("NFC", text))))

    def as_printed(text: str) -> str:
        text = WORD_HYPHEN.sub("", _plain(normalize("NFKC", text)))
        if source_engine == target_engine:
            return "".join(NUMBER.sub(r"\g<0>;", text).split())
        return "".join(text.casefold().split())  # a style may print capitals, and a narrow cell break even a number

    return as_printed if "pdf" in (source_engine, target_engine) else exact


def units_of(passages: Sequence[Passage], key: Keying) -> list[Unit]:
    return [unit for passage in passages if (unit := Unit(passage, key(passage.text))).key]


def _plain(text: str) -> str:
    return DECORATION.sub(" ", text if text.isascii() else text.translate(TYPOGRAPHY))
