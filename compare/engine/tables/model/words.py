"""English words, cut down so that “costs”, “cost” and “costing” are one."""

import re
from functools import lru_cache
from unicodedata import combining, normalize

WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+")
POSSESSIVE = re.compile(r" ?['’]s\b")
# A rating is no rate, and marketing no market.
WHOLE = {"rating", "marketing", "engineering", "accounting", "opening", "closing", "planning", "housing", "taking"}
IRREGULAR = {
    form: forms.split()[0]
    for forms in (
        "be is are was were been being,have has had having,do does did done,go goes went gone,rise rose risen rising",
        "grow grew grown,fall fell fallen,sell sold,spend spent,bring brought,make made,take took taken,pay paid",
        "lead led,hold held,stand stood,come came,run ran,see saw seen,win won,lose lost,write wrote written,get got",
        "shrink shrank shrunk,slide slid,sink sank,build built,buy bought,give gave given,meet met,keep kept",
        "drive drove driven,person people,child children,overspend overspent,underspend underspent,overrun overran",
        "send sent,teach taught,draw drew drawn,use used,sit sat,leave left,outsell outsold",
    )
    for forms in forms.split(",")
    for form in forms.split()
}


@lru_cache(maxsize=50_000)
def stem(written: str) -> str:
    word = "".join(it for it in normalize("NFKD", written.casefold()) if not combining(it))
    if word[:1].isdigit():
        return word.replace(",", "")
    if word in IRREGULAR:
        word = IRREGULAR[word]
    else:
        if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
            word = re.sub(r"(?<=..)ies$", "y", word) if word.endswith("ies") else word[:-1]
        base = re.fullmatch(r"(.*[aeiouy].*?)(?:(?<!e)ed|ing)", word)
        if base and len(base[1]) > 2 and word not in WHOLE:
            word = re.sub(r"([bgmnprt])\1$", r"\1", re.sub(r"i$", "y", base[1]))
    return word.removesuffix("e") if len(word) > 3 else word


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, WORD.findall(POSSESSIVE.sub("", text))))


def stem_set(text: str) -> frozenset[str]:
    return frozenset(stems(text))


FUNCTION_WORDS = stem_set("a an the of in on at to for by and with from be as or it its their our that this which")
