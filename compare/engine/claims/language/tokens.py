import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining, normalize

TOKEN = re.compile(r"\d+(?:[.,:]\d+|[ \xa0\u202f'’]\d{3}\b(?![.,:]\d{3}))*|(?<![\w.])\.\d+|[^\W\d_]+|\S")
GROUPING_SPACE = re.compile(r"(?<=\d)[ \xa0\u202f'’](?=\d)")
POSSESSIVE = re.compile(r"(?<=[\w.)]) ?['’]s\b|(?<=s)['’](?!\w)")
CONTRACTIONS = {r"\bwon['’]t\b": "will not", r"\bcan(?:['’]t|not)\b": "can not", r"n['’]t\b": " not"}
SYMBOLS = str.maketrans("−–‑‐", "----")
# A rating is no rate, and marketing no market.
NOUNS_IN_ING = {
    "rating",
    "marketing",
    "engineering",
    "accounting",
    "opening",
    "closing",
    "earning",
    "billing",
    "booking",
}
NO_VERBS = {"takings", "site", "sites"}  # not forms of "take" and "sit"
IRREGULAR = {
    form: forms.split()[0]
    for forms in (
        "be is are was were been being am,have has had having,do does did done,go goes went gone,rise rose risen",
        "grow grew grown,fall fell fallen,sell sold,spend spent,bring brought,make made,take took taken,pay paid",
        "lead led,hold held,stand stood,come came,run ran,see saw seen,win won,lose lost,write wrote written,get got",
        "shrink shrank shrunk,slide slid,sink sank sunk,build built,buy bought,beat beaten,give gave given,meet met",
        "drive drove driven,leap leapt,keep kept,sit sat,person people,outsell outsold,overspend overspent",
        "overrun overran,overshoot overshot,shoot shot,become became,send sent,teach taught",
        "underspend underspent,oversee oversaw overseen,draw drew drawn,bear born,choose chose chosen,use used",
    )
    for forms in forms.split(",")
    for form in forms.split()
}


class Token(NamedTuple):
    written: str
    text: str  # in lower case, without accents
    stem: str  # and in the singular
    lemma: str  # and without a verb's ending
    glued: bool  # no space stands before it

    @property
    def is_number(self) -> bool:
        return self.text[-1].isdecimal()

    @property
    def is_word(self) -> bool:
        return self.text.isalpha()


def tokens_of(text: str) -> list[Token]:
    text = POSSESSIVE.sub("", normalize("NFC", text)).translate(SYMBOLS)
    if "n'" in text or "n’" in text or "annot" in text:
        for pattern, words in CONTRACTIONS.items():
            text = re.sub(pattern, words, text, flags=re.IGNORECASE)
    tokens, end = [], -1
    for found in TOKEN.finditer(text):
        glued = found.start() == end
        # In "Q1 120" and "2025 120", the space groups no thousands.
        parts = found[0].split(" ", 1) if " " in found[0] and _is_label(found) else [found[0]]
        tokens += [Token(part, *_forms(part), glued and not position) for position, part in enumerate(parts)]
        end = found.end()
    return tokens


def lemmas_of(text: str) -> tuple[str, ...]:
    return tuple(token.lemma for token in tokens_of(text) if token.text != "-")


def _is_label(number: re.Match[str]) -> bool:
    return (
        number[0].index(" ") > 3
        or not number[0].split()[0].isdecimal()
        or number.string[: number.start()][-1:].isalpha()
    )


@lru_cache(maxsize=50_000)
def _forms(written: str) -> tuple[str, str, str]:
    text = "".join(it for it in normalize("NFKD", GROUPING_SPACE.sub("", written).casefold()) if not combining(it))
    text = text or written
    stem = text
    if len(text) > 3 and text.endswith("s") and not text.endswith(("ss", "us", "is")):
        stem = (
            re.sub(r"(?<=..)ies$", "y", text) if text.endswith("ies") else re.sub(r"(?:(?<=ss|ch|sh|.x)e)?s$", "", text)
        )
    lemma = IRREGULAR.get(text, stem)
    if text not in IRREGULAR and (base := re.fullmatch(r"(.*[aeiouy].*?)(?:(?<!e)ed|ing)", lemma)) and len(base[1]) > 2:
        lemma = re.sub(r"([bgmnprt])\1$", r"\1", re.sub(r"i$", "y", base[1]))
    if stem in NOUNS_IN_ING:
        lemma = stem
    if text in NO_VERBS:
        return text, stem, stem
    return text, stem, lemma.removesuffix("e") if len(lemma) > 3 else lemma
