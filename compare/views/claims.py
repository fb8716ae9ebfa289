"""The Claims tab, and what a person can do there."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict

from compare.engine.claims.records import Claim
from compare.models import TargetJob
from compare.runs.glossary import glossary_of
from compare.runs.messages import Excerpt, Result

PER_PAGE = 25
# A claim that a person has settled stays among those to check, so that the list holds still.
GROUPS = {"contradicts": "Contradicted", "unverifiable": "To check by hand", "agrees": "Agreed"}


@dataclass
class Shown:
    claim: Claim
    excerpts: list[Excerpt]  # its cells, or else those of its chosen or its first suggestion

    @property
    def group(self) -> str:
        return "unverifiable" if self.claim.confirmed else self.claim.verdict

    @property
    def is_open(self) -> bool:
        """A result from before claims had ids offers nothing to choose until it is checked again."""
        return self.claim.verdict == "unverifiable" and bool(self.claim.id) and not self.claim.confirmed

    @property
    def parts(self) -> tuple[str, str, str]:
        """The sentence before the figure, the figure, and the rest."""
        (start, end), text = self.claim.span or (0, 0), self.claim.sentence
        return text[:start], text[start:end], text[end:]


def context_of(job: TargetJob, result: Result, claims: list[Claim], query: QueryDict) -> dict[str, Any]:
    shown = []
    for claim, cells in zip(claims, result.claim_cells, strict=True):
        choice = claim.confirmed or next((it.id for it in claim.suggestions), "")
        shown.append(Shown(claim, result.suggested_cells.get(choice, cells)))
    shown.sort(key=lambda it: list(GROUPS).index(it.group))
    group, words = query.get("verdict"), query.get("q", "").strip().casefold()
    wanted = [it for it in shown if group in (None, "", it.group) and words in it.claim.sentence.casefold()]
    known = job.options.get("glossary", {})
    return {
        "page": Paginator(wanted, PER_PAGE).get_page(query.get("page")),
        "groups": [(name, label, sum(it.group == name for it in shown)) for name, label in GROUPS.items()],
        "open_count": sum(it.is_open for it in shown),
        "settled_count": sum(bool(it.claim.confirmed) for it in shown),
        "new_terms": [it for it in glossary_of(job.comparison.project) if it not in known],
    }
