"""Recognises the image descriptions that a model wrote, so that they are labelled wherever they show.

A description is matched by its words, since it may have been pasted, sent through the API or carried over.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, Protocol

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from audits.models import Run, Trace
from audits.repairs.models import ProposedFix, Review

LEAST_LIKENESS = 70  # out of 100. Below it, the words are the person's own


class Draft(Protocol):
    run_number: int
    text: str
    written_by: str


class Mark(NamedTuple):
    model: str
    is_edited: bool

    def __str__(self) -> str:
        return "model-written, then edited" if self.is_edited else "model-written"


class Marks:
    """At most one query serves any number of a trace's fixes."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace

    @cached_property
    def _drafts(self) -> dict[str, list[Draft]]:
        by_image: dict[str, list[Draft]] = defaultdict(list)
        for draft in self._trace.descriptions.order_by("pk"):
            by_image[draft.image].append(draft)
        return by_image

    def latest_draft(self, fix: ProposedFix, run: Run) -> Draft | None:
        return next((it for it in reversed(self._drafts[image_of(fix)]) if it.run_number == run.number), None)

    def on(self, fix: ProposedFix, words: str | None = None) -> Mark | None:
        """Of the fix's answer, unless other words are given."""
        words = " ".join((fix.answer if words is None else words).split())
        if not words or not fix.describes_image:
            return None
        drafts = [it for it in self._drafts[image_of(fix)] if it.text]
        if same := next((it for it in drafts if it.text == words), None):
            return Mark(same.written_by, is_edited=False)
        for draft in reversed(drafts):
            if fuzz.token_set_ratio(draft.text, words, processor=default_process) >= LEAST_LIKENESS:
                return Mark(draft.written_by, is_edited=True)
        return None


def image_of(fix: ProposedFix) -> str:
    return fix.subject or fix.finding.fingerprint


def patch_preamble(review: Review, paths: Iterable[str]) -> bytes:
    """git apply passes over what stands before the first file."""
    marks = Marks(review.run.trace)
    fixes = review.fixes.filter(applied=True, describes_image=True).select_related("finding__file")
    lines = [
        f"The description at {' '.join(fix.place.split())} is {mark}.\n" for fix in fixes if (mark := marks.on(fix))
    ]
    example = " ".join(min(paths, default="").split())
    where = (
        f"Apply this in the folder that was audited, the one that holds {example}: git apply fixes.patch\n"
        "If that folder lies inside a repository, go to the top of it: git apply --directory=FOLDER fixes.patch\n"
    )
    return "".join([where, *lines, "\n"]).encode()
