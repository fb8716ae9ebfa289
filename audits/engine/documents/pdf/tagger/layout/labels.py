"""The bullets and numbers that stand in front of list items."""

import re
from collections.abc import Sequence
from typing import NamedTuple

BULLET = re.compile("[•◦▪▫■□●○‣⁃∙·◆◇❖➢➤►▶▸→⇒✓✔✗❑❒§Ø*–—−o\ufffd\ue000-\uf8ff-]")
NUMBER = re.compile(
    r"(?P<open>[(\[]?)(?P<value>\d{1,3}(?:\.\d{1,3})*|[a-zA-Zא-תا-ي]|[ivx]{2,5}|[IVX]{2,5})(?P<close>[.)\]]|\.\)|)"
)
NUMBERINGS = {"1": "Decimal", "a": "LowerAlpha", "A": "UpperAlpha", "i": "LowerRoman", "I": "UpperRoman"}
ROMAN = {"i": 1, "v": 5, "x": 10}


class Label(NamedTuple):
    form: str  # the same for all the labels of one list: "•", "1.", "(a)"
    value: int

    @property
    def is_bullet(self) -> bool:
        return self.form[-1] not in "1.)]"


def readings(text: str) -> list[Label]:
    """What the text may be as a label. "i." is both the ninth letter and the first numeral."""
    if BULLET.fullmatch(text):
        return [Label(text, 0)]
    if not (match := NUMBER.fullmatch(text)):
        return []
    opening, value, closing = match.groups()
    if value[0].isdigit():
        return [Label(f"{opening}{re.sub(r'[0-9]+', '1', value)}{closing}", int(value.rpartition(".")[2]))]
    if not closing:
        return []
    found = []
    if len(value) == 1:
        first = "A" if "A" <= value <= "Z" else "a" if value.isascii() else "א" if value < "\u0600" else "ا"
        found.append(Label(f"{opening}{first}{closing}", ord(value) - ord(first) + 1))
    if set(value.lower()) <= ROMAN.keys():
        digits = [ROMAN[it] for it in value.lower()]
        total = sum(-it if it < after else it for it, after in zip(digits, [*digits[1:], 0], strict=True))
        found.append(Label(f"{opening}{'I' if value.isupper() else 'i'}{closing}", total))
    return found


def is_bare_number(text: str) -> bool:
    """Such as 12 or 2.5, which is a label only if it is set apart."""
    return text[0].isdigit() and text[-1].isdigit()


def numbering_of(labels: Sequence[str]) -> str:
    """A list's ListNumbering (ISO 32000-1, table 347). Empty where its labels do not show one."""
    kinds = [
        {NUMBERINGS.get(it.form.strip("([.)]")[:1], "") if not it.is_bullet else "Disc" for it in readings(text)}
        for text in labels
    ]
    shared = set.intersection(*kinds) if kinds else set()
    if len(shared) > 1:
        return max(shared) if labels[0].strip("([.)]") in ("i", "I") else min(shared)
    return next(iter(shared), "")
