"""Cuts a sentence into what it mentions: rows' names, periods, figures and other words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from compare.engine.claims.index import Index, Name, name_key, plain_stems
from compare.engine.claims.quantities import Quantity, quantities_in
from compare.engine.claims.vocabulary import BOUNDS, CUES, FILLERS, PARAPHRASES, Phrase
from compare.engine.tables.model.labels import MONEY
from compare.engine.tables.model.periods import Period, periods_in
from compare.engine.tables.model.words import FUNCTION_WORDS, POSSESSIVE, WORD, stem

TOKEN = re.compile(rf"{WORD.pattern}|[,;:()?—]|(?<= )[-–](?= )")
NOTE_MARK = re.compile(r"(?<=[^\W\d]{3}|..[%.,)])[⁰¹²³⁴-⁹]+")
LONGEST_NAME, LONGEST_PHRASE = 24, 5
PHRASES = PARAPHRASES | CUES
LIKELY_YEARS = range(1990, 2051)


class Token(NamedTuple):
    start: int
    end: int
    stem: str


@dataclass(eq=False)
class Mention:
    kind: Literal["name", "period", "figure", "count", "word"]
    start: int
    end: int
    text: str
    stems: Phrase = ()
    senses: frozenset[str] = frozenset()  # other words that it may stand for in this table
    cue: str | None = None
    names: Sequence[Name] = ()
    period: Period | None = None
    quantity: Quantity | None = None
    is_base: bool = False  # it is what a figure is set against: “than 2024”, “over budget”
    is_implied: bool = False  # by a paraphrase

    @property
    def is_filler(self) -> bool:
        return self.cue in FILLERS


def mentions_of(sentence: str, index: Index) -> list[Mention]:
    """In reading order. Each stretch of text goes to the first kind that fits it."""
    text = NOTE_MARK.sub(_blank, POSSESSIVE.sub(_blank, sentence))
    text = re.sub(r"(?i)(?<!\w)(\w+)n['’]t\b", lambda it: "not".rjust(len(it[0])), text)
    tokens = [Token(*it.span(), (*plain_stems(it[0]), it[0])[0]) for it in TOKEN.finditer(text)]
    found: list[Mention] = []
    for find in (_names, _periods, _label_numbers, _figures, _words):
        for mention in list(find(text, [it for it in tokens if text[it.start] != "\0"], index)):
            if mention.is_implied or "\0" not in text[mention.start : mention.end]:
                mention.text = sentence[mention.start : mention.end]
                found.append(mention)
                text = text[: mention.start] + "\0" * (mention.end - mention.start) + text[mention.end :]
    return sorted(found, key=lambda it: it.start)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _names(text: str, tokens: Sequence[Token], index: Index) -> Iterator[Mention]:
    words = [it for it in tokens if it.stem[0].isalnum()]
    at = 0
    while at < len(words):
        ends = range(min(len(words), at + LONGEST_NAME), at, -1) if words[at].stem in index.openers else ()
        for end in ends:
            key, start, stop = name_key([it.stem for it in words[at:end]]), words[at].start, words[end - 1].end
            names = index.names.get(key, []) if key[-1] == words[end - 1].stem else []
            if len(key) == 1 and text[start].isdigit():  # “Invoice 1042”, but not any 1042
                names = [it for it in names if _is_numbered(it, words[max(0, at - 2) : at], index)]
            elif len(key) == 1 and (len(key[0]) < 3 or key[0].isdigit() or key[0] in FUNCTION_WORDS):  # IT is not it
                names = [it for it in names if text[start:stop] in it.text.split() and (start or len(key[0]) > 1)]
            if names and not re.match(r"[$€£]\d|.\d[\d.,]* ?%", text[max(0, start - 1) : stop + 2]):
                cue = "loss" if CUES.get(key[-1:]) == "loss" else None
                yield Mention("name", start, stop, "", key, index.senses(key), cue, names)
                at = end - 1
                break
        at += 1


def _is_numbered(name: Name, before: Sequence[Token], index: Index) -> bool:
    column = index.table.columns[name.column]
    is_measure = column.kind == "measure"
    if is_measure and (column.label.periods or column.label.says(MONEY) or len(name.rows) == len(index.body)):
        return False
    return any(it.stem in column.label.words for it in before[-1 if is_measure else -2 :])


def _periods(text: str, tokens: Sequence[Token], index: Index) -> Iterator[Mention]:
    years = {it.year for it in index.periods}
    for start, end, period in periods_in(text, next(iter(index.grid.day_first.values()), None)):
        is_dated = re.search(r"(?i)\b(?:in|since|during) $", text[:start])
        if not text[start:end].isdigit() or period.year in LIKELY_YEARS or period.year in years or is_dated:
            yield Mention("period", start, end, "", period=period)


def _label_numbers(text: str, tokens: Sequence[Token], index: Index) -> Iterator[Mention]:
    """The 52 of “over 52 weeks” where a label has it, and the 4 of “page 4”."""
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        if not token.stem[0].isdigit() or re.match(r"[$€£]|.[\d.,]+ ?%", text[max(0, token.start - 1) :]):
            continue
        if ago := re.match(r" years (?:earlier|ago|before)\b", text[token.end :]):
            latest = max((it for it in index.periods if it.months == 12), default=None)
            period = latest._replace(year=latest.year - int(token.stem)) if latest and token.stem.isdigit() else None
            yield Mention(
                "period" if period else "word",
                token.start,
                token.end + ago.end(),
                "",
                cue=None if period else "limit",
                period=period,
            )
        bound = re.search(rf"(?i)\b(?:{'|'.join(map(re.escape, BOUNDS))}) $", text[: token.start])
        follows = before and not bound and text[before.end : token.start] in ("", " ", "-")
        if (after and (token.stem, after.stem) in index.pairs) or (
            before and follows and (before.stem, token.stem) in index.pairs
        ):
            words = (*plain_stems(bound[0]), "over", token.stem) if bound else (token.stem,)
            yield Mention("word", bound.start() if bound else token.start, token.end, "", words)
        elif before and follows and (CUES.get((before.stem,)) == "pointer" or _is_caption(text, before)):
            yield Mention("word", before.start, token.end, "", cue="light")
        elif not token.start and re.match(r"\d+(?:\.\d+)+\.?\s+[A-Z]", text):  # a paragraph's number
            yield Mention("word", 0, token.end, "", cue="light")


def _is_caption(text: str, word: Token) -> bool:
    return text[word.start : word.end] in ("Table", "Figure", "table", "Item", "Note", "note")


def _figures(text: str, tokens: Sequence[Token], index: Index) -> Iterator[Mention]:
    for token, after in pairwise(tokens):
        if token.stem == "no" and after.stem in index.measure_words:  # “used no gas”
            yield Mention("figure", token.start, token.end, "", quantity=Quantity(0, 1))
    for start, end, quantity in quantities_in(text):
        if re.search(r"(?i)\bbetween (?:(?:\S+ ){1,2}and )?$", text[:start]):
            quantity = replace(quantity, bound="unclear")
        if not (text[start:end].lower() == "one" and re.match(r"[ -](?:off|of (?:the|our) \w+est)\b", text[end:])):
            yield Mention("figure", start, end, "", quantity=quantity)


def _words(text: str, tokens: Sequence[Token], index: Index) -> Iterator[Mention]:
    at = 0
    known = index.measure_words | index.names_by_word.keys()
    while at < len(tokens):
        start = tokens[at].start
        phrase = _longest(text, tokens, at, index.glossary) or _longest(text, tokens, at, PHRASES)
        phrase = phrase or (tokens[at].stem,)
        around = [it.stem for it in tokens[max(0, at - 1) : at + 2]]
        at += len(phrase)
        end = tokens[at - 1].end
        if phrase in index.glossary:
            yield Mention(
                "word", start, end, "", index.glossary[phrase], cue=None if index.glossary[phrase] else "light"
            )
        elif phrase in PARAPHRASES and not (phrase == (stem("margin"),) and phrase[0] in known):
            for word in PARAPHRASES[phrase]:
                mention = _word(start, end, (stem(word.lstrip(">")),), index)
                mention.is_base, mention.is_implied = word[0] == ">", True
                mention.senses |= {phrase[0]}
                yield mention
        else:
            mention = _word(start, end, phrase, index)
            in_label = len(phrase) == 1 and not index.pairs.isdisjoint(pairwise(around))
            in_label |= text[start:end].lower() in index.headers  # a ward's “Falls” are no decline
            is_place = text[start:end].lower() == "note"  # its stem is “not”
            mention.cue = "light" if is_place else mention.cue
            if (in_label and mention.cue not in (*FILLERS, "sum", "noun", "mean", "loss")) or (
                mention.cue == "noun"
                and len(index.names_by_word.get(phrase[0], ())) == 1
                and phrase[0] not in index.nouns
            ):
                mention.cue = None
            elif mention.cue in ("unreal", "limit") and phrase[0] in index.nouns:
                mention.cue = "noun"
            elif re.match(r"(?i)remaining|over the (?:[\w\0]+ ){0,2}(?:months?|quarters?|years)\b", text[start:]):
                mention.cue = "preposition" if mention.cue == "over" else "limit"
            elif (
                not mention.cue
                and phrase[0] not in known
                and re.fullmatch(r"[a-z]{4,}ly|[-–]", text[start:end].lower())
            ):
                mention.cue = "light" if phrase[0].isalpha() else "joint"
            yield mention


def _word(start: int, end: int, phrase: Phrase, index: Index) -> Mention:
    return Mention("word", start, end, "", phrase, index.senses(phrase), CUES.get(phrase))


def _longest(text: str, tokens: Sequence[Token], at: int, phrases: Mapping[Phrase, object]) -> Phrase | None:
    for end in range(min(len(tokens), at + LONGEST_PHRASE * 2), at, -1):
        phrase = tuple(it.stem for it in tokens[at:end])
        if phrase in phrases and "\0" not in text[tokens[at].start : tokens[end - 1].end]:
            return phrase
    return None
