"""An exporter makes the same mistake on every page. That is one cause, so it is counted and reported once."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from audits.engine.documents.pdf.geometry import Spot

RANGES_NAMED = 6
QUOTED_CHARACTERS = 60


@dataclass(slots=True)
class Tally:
    count: int = 0
    first: Spot | None = None
    sample: str = ""
    pages: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, spots: Iterable[Spot | None]) -> "Tally":
        tally = cls()
        for spot in spots:
            tally.add(spot)
        return tally

    def __bool__(self) -> bool:
        return self.count > 0

    def add(self, spot: Spot | None, sample: str = "") -> None:
        self.count += 1
        self.first = self.first or spot
        self.sample = self.sample or sample
        if spot:
            self.pages.add(spot.page)


def page_list(pages: Iterable[int]) -> str:
    """ "page 2", or "pages 1, 4–6 and 12 more"."""
    ordered = sorted(pages)
    runs = [[page for _, page in run] for _, run in groupby(enumerate(ordered), lambda it: it[1] - it[0])]
    named = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:RANGES_NAMED])
    rest = sum(map(len, runs[RANGES_NAMED:]))
    return f"{'pages' if ordered[1:] else 'page'} {named}" + (f" and {rest} more" if rest else "")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= QUOTED_CHARACTERS else text[: QUOTED_CHARACTERS - 1].rstrip() + '…'}”"
