"""Passages with the keys by which they are matched. A key leaves out whatever the format alone decides."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from compare.engine.narrative.formatting import LOWERED, RAISED, SCRIPT, STROKE
from compare.engine.narrative.records import Passage

Keying = Callable[[str], str]

TYPOGRAPHY = str.maketrans("‘’‚‛“”„‐‑‒−", "''''\"\"\"----")
DECORATION = re.compile(r"[|•◦▪▫■□●○‣⁃∙·➢➤►▶\ue000-\uf8ff]|(?:[._]\s?){4,}")
LAYOUT = re.compile(r"\||(?:[._]\s?){4,}")
SCRIPTS = re.compile(f"[{RAISED}]+|[{LOWERED}]+")
TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|\S")
WORD_HYPHEN = re.compile(r"(?<=[^\W\d])-")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass
class Unit:
    passage: Passage
    key: str


def keying(source_engine: str, target_engine: str) -> Keying:
    """The key of two texts in a row is their keys in a row, so that text may be cut anew at any line's end."""

    # In one format a symbol is the author's, and □ is not ■. Between two it may be a bullet that only one draws.
    ignored = LAYOUT if source_engine == target_engine != "pdf" else DECORATION

    def exact(text: str) -> str:
        return "".join(f"{token} " for token in TOKEN.findall(_plain(normalize("NFC", text), ignored)))

    def as_printed(text: str) -> str:
        if source_engine == target_engine:
            text = SCRIPTS.sub(lambda it: ("^" if it[0][0] in RAISED else "_") + it[0], text)
        else:  # a PDF's text does not say what is struck, nor which letters are raised
            text = SCRIPT.sub(r"\1", text.replace(STROKE, ""))
        text = WORD_HYPHEN.sub("", _plain(normalize("NFKC", text), ignored))
        if source_engine == target_engine:
            return "".join(NUMBER.sub(r"\g<0>;", text).split())
        return "".join(text.casefold().split())  # a style may print capitals, and a narrow cell break even a number

    return as_printed if "pdf" in (source_engine, target_engine) else exact


def units_of(passages: Sequence[Passage], key: Keying) -> list[Unit]:
    return [unit for passage in passages if (unit := Unit(passage, key(passage.text))).key]


def _plain(text: str, ignored: re.Pattern[str]) -> str:
    return ignored.sub(" ", text if text.isascii() else text.translate(TYPOGRAPHY))
