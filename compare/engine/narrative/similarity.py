"""Pairs each passage that has no equal with its edited form, if there is one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product

from rapidfuzz.distance import Indel

from compare.engine.narrative.sequences import Pair

WORD = re.compile(r"\w+(?:[.,'’]\w+)*")
ALONE_IN_PLACE, IN_PLACE, ELSEWHERE = 0.4, 0.5, 0.7  # the likeness needed
IN_PLACE_BONUS = 0.15
MIN_WORDS_ELSEWHERE = 5
MAX_FULL_SEARCH = 900  # pairs in one gap; beyond that, only passages that share rare phrases are tried
RARE = 12
CANDIDATES = 3


def edited_pairs(
    before: Mapping[int, str], after: Mapping[int, str], gaps: Sequence[tuple[range, range]]
) -> list[Pair]:
    """`before` and `after` hold the texts that are still unmatched, by position."""
    old_words, new_words = (
        {at: WORD.findall(text.casefold()) for at, text in side.items()} for side in (before, after)
    )
    gap_of = {i: new for old, new in gaps for i in old}
    needed: dict[Pair, float] = {}
    for i, j in _sharing_rare_phrases(old_words, new_words):
        if j in gap_of.get(i, ()):
            needed[i, j] = IN_PLACE
        elif len(old_words[i]) >= MIN_WORDS_ELSEWHERE:
            needed[i, j] = ELSEWHERE
    for old, new in gaps:
        olds, news = [i for i in old if i in before], [j for j in new if j in after]
        needed |= dict.fromkeys(_neighbours(olds, news), ALONE_IN_PLACE if len(olds) == len(news) == 1 else IN_PLACE)

    ranked = []
    for (i, j), threshold in needed.items():
        likeness = Indel.normalized_similarity(old_words[i], new_words[j])
        if min(len(old_words[i]), len(new_words[j])) < MIN_WORDS_ELSEWHERE:  # too few words to judge by
            likeness = max(likeness, Indel.normalized_similarity(before[i], after[j]) - 0.1)
        if likeness >= threshold:
            ranked.append((-likeness - IN_PLACE_BONUS * (threshold < ELSEWHERE), i, j))
    chosen: dict[int, int] = {}
    taken = set()
    for _, i, j in sorted(ranked):
        if i not in chosen and j not in taken:
            chosen[i] = j
            taken.add(j)
    return list(chosen.items())


def _neighbours(olds: list[int], news: list[int]) -> Iterator[Pair]:
    if len(olds) * len(news) <= MAX_FULL_SEARCH:
        yield from product(olds, news)
        return
    for rank, i in enumerate(olds):
        opposite = rank * len(news) // len(olds)
        yield from ((i, j) for j in news[max(0, opposite - 2) : opposite + 3])


def _sharing_rare_phrases(before: Mapping[int, list[str]], after: Mapping[int, list[str]]) -> Iterator[Pair]:
    holders: dict[tuple[str, str], list[int]] = defaultdict(list)
    for j, words in after.items():
        for phrase in dict.fromkeys(pairwise(words)):
            holders[phrase].append(j)
    for i, words in before.items():
        shared = Counter(
            j for phrase in pairwise(words) if len(found := holders.get(phrase, ())) <= RARE for j in found
        )
        yield from ((i, j) for j, _ in shared.most_common(CANDIDATES))
