"""Pairs the rows that share a key."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from compare.engine.tables.values.cells import Equality, canonical

Row = tuple[Any, ...]  # its number, then its cells
MAX_WEIGHED_PAIRS = 10_000


def pair_up(
    olds: list[Row], news: list[Row], equalities: Mapping[int, Equality]
) -> Iterator[tuple[Row | None, Row | None]]:
    """Equal rows first, then the most alike, or in their order if there are too many to weigh."""
    waiting: dict[tuple[str, ...], deque[Row]] = defaultdict(deque)
    for new in news:
        waiting[tuple(canonical(new[at], it.target) for at, it in equalities.items())].append(new)
    unmatched = []
    for old in olds:
        if equal := waiting.get(tuple(canonical(old[at], it.source) for at, it in equalities.items())):
            yield old, equal.popleft()
        else:
            unmatched.append(old)
    olds, news = unmatched, sorted(row for rows in waiting.values() for row in rows)
    if not 1 < len(olds) * len(news) <= MAX_WEIGHED_PAIRS:
        yield from zip_longest(olds, news)
        return
    weighed = sorted(
        (sum(not it.holds(old[at], new[at]) for at, it in equalities.items()), abs(i - j), i, j)
        for i, old in enumerate(olds)
        for j, new in enumerate(news)
    )
    free_olds, free_news = dict(enumerate(olds)), dict(enumerate(news))
    for *_, i, j in weighed:
        if i in free_olds and j in free_news:
            yield free_olds.pop(i), free_news.pop(j)
    yield from zip_longest(free_olds.values(), free_news.values())
