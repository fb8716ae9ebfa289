"""Compares the language that is declared with the one that is written (ACT ucwvc8 and off6ek)."""

import re
from typing import NamedTuple

from audits.engine.language_model import NO_LANGUAGE, english_name, language_model
from audits.engine.markup.vocabulary import words
from audits.engine.probes.probing import Probing, probe

# The model takes a second to load. Text that plainly is what it says is spared that.
FUNCTION_WORDS = {
    "en": words("the and of to is are with for that this you your it not be on have from in a an or at by"),
    "de": words("der die das und ist nicht mit für ein eine sie wir von zu den auf im"),
    "fr": words("le la les et est des une un pour dans vous nous pas du que qui de au sur"),
    "es": words("el la los las y es una un para con que por del no de en su"),
    "it": words("il la le gli e è una un per con che non del della di in"),
    "nl": words("de het een en is van met voor niet op je wij hij ik dat in"),
    "pt": words("o a os as e é uma um para com que não do da de em"),
}
# The model cannot be trusted to tell these apart.
FAMILIES = [
    words(family)
    for family in (
        *("no nb nn da", "hr bs sr", "id ms", "zh yue wuu cmn", "ar ary arz", "he hbo iw yi", "es gl ext an ast"),
        *("en pcm sco", "nl af", "it vec lij", "el grc", "pt gl", "tl fil", "ca oc", "de gsw lb", "fr wa gcf gcr"),
    )
]
UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
# By how much, in log-likelihood, another language must beat the declared one. Of 2,300 correctly declared strings in
# Django's translations, none passed 20.
DECIDING_MARGIN, ASKING_MARGIN = 30, 20
PLAIN_KINDS = 7
DECIDING_WORDS, ASKING_WORDS, WORDS_WITHOUT_CUE = 6, 3, 12


class Mismatch(NamedTuple):
    found: str
    is_sure: bool


@probe(order=10, check="language")
async def language(probing: Probing) -> None:
    for passage in probing.inspection.passages:
        declared = passage.language.strip().lower().partition("-")[0]
        if wrong := mismatch(declared, passage.text):
            rule = "page-language-wrong" if passage.is_page else "part-language-wrong"
            names = {"declared": english_name(declared) or declared, "found": english_name(wrong.found) or wrong.found}
            await probing.report(rule, passage.handle, undecided=not wrong.is_sure, **names)


def mismatch(declared: str, text: str) -> Mismatch | None:
    written = re.findall(r"[^\W\d_]+", text)
    length = len(written) + len(UNSPACED.findall(text)) // 2
    if length < ASKING_WORDS or not _needs_model(declared, written):
        return None
    scores = dict(language_model().rank(text))
    kin = {declared}.union(*(family for family in FAMILIES if declared in family)) & scores.keys()
    found = max(scores, key=scores.__getitem__)
    if not kin or found in kin or found in NO_LANGUAGE:
        return None
    margin = scores[found] - max(scores[it] for it in kin)
    # Names, menus and headings begin with capitals, and say little about the language around them.
    is_prose = length >= DECIDING_WORDS and sum(word[0].isupper() for word in written) <= 0.6 * len(written)
    return Mismatch(found, is_prose and margin > DECIDING_MARGIN) if margin > ASKING_MARGIN else None


def is_plainly_english(text: str) -> bool:
    """Without the model: many different English function words, and far more than of any other language."""
    written = re.findall(r"[^\W\d_]+", text.lower())
    kinds = {name: len(common.intersection(written)) for name, common in FUNCTION_WORDS.items()}
    english = kinds.pop("en")
    length = len(written) + len(UNSPACED.findall(text)) // 2
    is_frequent = sum(word in FUNCTION_WORDS["en"] for word in written) >= 0.1 * length
    return is_frequent and english >= max(PLAIN_KINDS, 2 * max(kinds.values()))


def _needs_model(declared: str, written: list[str]) -> bool:
    lowered = [word.lower() for word in written]
    counts = {name: sum(word in common for word in lowered) for name, common in FUNCTION_WORDS.items()}
    own, most = counts.get(declared, 0), max(counts.values())
    if own == most and own >= 0.1 * len(lowered) and own:
        return False
    is_plain_latin = declared in counts and all(map(str.isascii, written))
    return most > own or len(lowered) >= WORDS_WITHOUT_CUE or not is_plain_latin
