"""Tells a language by its commonest words and its script. A model would take longer to load than an audit takes."""

import re
import unicodedata
from collections import Counter

LANGUAGE_TAG = re.compile(r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*")
FEWEST_WORDS = 12
FEWEST_CLUES = 4
CLUE_SHARE = 0.18
FEWEST_LETTERS = 30

COMMON_WORDS = {
    language: frozenset(words.split())
    for language, words in {
        "en": "the of and to in is that for it with as are be this on by or from at not you we have will a an",
        "de": "der die und das den von zu mit ist des sich nicht für auf ein eine dem werden sie wird im auch in",
        "fr": "le la les de des et du un une est dans que pour qui sur pas au avec sont par vous nous ce en à",
        "es": "el la los las de y que en un una del por con para es se no al su como más lo sus a",
        "it": "il la di che e un una per del della con non sono le gli dei nel alla è si da in a",
        "pt": "o a os as de do da e que em um uma para com não dos das por é no na se ao",
        "nl": "de het een van en is dat op te in voor met zijn niet aan ook wordt door bij u die",
        "sv": "och att det som är på för med av den till inte har om ett en de i kan vi",
        "da": "og at det som er på for med af den til ikke har om et en de i kan vi",
        "pl": "i w na z się nie do że jest to o jak od po przez dla oraz są a",
    }.items()
}
NEAR_TWINS = {"nb": "da", "nn": "da", "no": "da", "af": "nl", "ca": "es", "gl": "pt"}
SCRIPTS = {
    "CYRILLIC": "ru uk bg be mk sr kk ky mn tg",
    "GREEK": "el",
    "ARABIC": "ar fa ur ps",
    "HEBREW": "he yi",
    "CJK": "zh ja ko",
    "HIRAGANA": "ja",
    "HANGUL": "ko",
    "THAI": "th",
    "DEVANAGARI": "hi mr ne",
}


def guess_language(text: str) -> str | None:
    (best, most), (_, next_most) = _clues(text).most_common(2)
    return best if most >= 2 * FEWEST_CLUES and most >= 1.5 * next_most else None


def is_foreign(text: str, declared: str) -> bool:
    """True only on clear signs. Short text, and languages not listed here, get the benefit of the doubt."""
    language = declared.split("-")[0].lower()
    language = NEAR_TWINS.get(language, language)
    if len(text) < FEWEST_LETTERS:
        return False
    if not text.isascii():
        scripts = Counter(unicodedata.name(it, "?").split()[0] for it in text[:200] if it.isalpha())
        for script, count in scripts.most_common(1):
            if script in SCRIPTS and count >= FEWEST_LETTERS:
                return language in COMMON_WORDS and language not in SCRIPTS[script].split()
    words = text.lower().split()
    if len(words) < FEWEST_WORDS or not (
        language in COMMON_WORDS or any(language in it.split() for it in SCRIPTS.values())
    ):
        return False
    own = sum(map(COMMON_WORDS.get(language, frozenset()).__contains__, words))
    if own >= CLUE_SHARE * len(words):
        return False
    ((best, most),) = _clues(text).most_common(1)
    share = sum(map(COMMON_WORDS[best].__contains__, words)) / len(words)
    return most >= FEWEST_CLUES and most > 2 * own and share >= CLUE_SHARE


def _clues(text: str) -> Counter[str]:
    """How many different common words of each language the text has."""
    words = set(text.lower().split())
    return Counter({language: len(words & common) for language, common in COMMON_WORDS.items()})
