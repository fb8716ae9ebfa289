"""Which of a trace's words and files a model wrote, so that they say so wherever they show.

A description is known by its words and not by the button that was pressed: it may have been pasted, sent through the
API, or carried over from an earlier review.
"""

import json
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet
from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from audits.drafts.models import Description, Rewrite
from audits.engine.documents.formats import kind_of
from audits.engine.errors import FileError
from audits.engine.markup.characters import unescape
from audits.engine.source import decode
from audits.models import Run
from audits.repairs.models import Decision, ProposedFix, Review
from studio.llm.usage import Usage, usage_of

LEAST_LIKENESS = 70  # out of 100. Below it, the words are the person's own


class Mark(NamedTuple):
    model: str
    is_edited: bool

    def __str__(self) -> str:
        return "model-written, then edited" if self.is_edited else "model-written"


class Marks:
    """At most one query serves any number of a trace's fixes."""

    def __init__(self, trace_id: int) -> None:
        self._trace_id = trace_id

    @cached_property
    def _drafts(self) -> dict[str, list[Description]]:
        by_image = defaultdict(list)
        for draft in Description.objects.filter(trace=self._trace_id).order_by("pk"):
            by_image[draft.image].append(draft)
        return by_image

    def latest_draft(self, fix: ProposedFix, run: Run) -> Description | None:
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


def accepted_rewrites(run: Run) -> QuerySet[Rewrite]:
    """Those that went into this run or an earlier one. A later upload may have replaced the file since."""
    return run.trace.rewrites.filter(accepted_as__lte=run.number).order_by("number")


def accepted_descriptions(run: Run) -> list[tuple[ProposedFix, Mark]]:
    """Those of this run's review, and those of earlier ones that reached its files. Each place comes once."""
    if not run.trace.descriptions.exists():
        return []
    marks = Marks(run.trace_id)
    fixes = ProposedFix.objects.filter(
        review__run__trace=run.trace, review__run__number__lte=run.number, describes_image=True
    )
    ordered = fixes.select_related("finding__file").order_by("review__run__number", "number")
    latest = {(fix.finding.file.path, fix.finding.fingerprint): fix for fix in ordered}
    marked = [(fix, mark) for fix in latest.values() if fix.decision == Decision.ACCEPTED and (mark := marks.on(fix))]
    return [(fix, mark) for fix, mark in marked if fix.finding.run_id == run.pk or _has_reached(fix, run)]


def _has_reached(fix: ProposedFix, run: Run) -> bool:
    """A document is not opened for this: any change to it counts."""
    before = fix.finding.file
    now = run.inputs.filter(path=before.path).exclude(blob=before.source_id).select_related("blob").first()
    if now is None or now.blob is None:
        return False
    with suppress(FileError):
        return bool(kind_of(before.path)) or fix.answer in unescape(decode(now.blob.read()).text)
    return False


def usage_in(run: Run) -> Usage:
    trace = run.trace
    return usage_of(trace.descriptions.filter(run_number=run.number), trace.rewrites.filter(run_number=run.number))


def model_written(run: Run) -> dict[str, list[dict[str, Any]]]:
    """By path, as the artifacts and the API give it."""
    by_path: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for it in accepted_rewrites(run):
        by_path[it.path].append(
            {"kind": "rewrite", "model": it.written_by, "acceptedBy": it.decided_by, "sinceRun": it.accepted_as}
        )
    for fix, mark in accepted_descriptions(run):
        by_path[fix.finding.file.path].append(
            {
                "kind": "description",
                "model": mark.model,
                "acceptedBy": fix.decided_by,
                "text": fix.answer,
                "edited": mark.is_edited,
            }
        )
    return dict(by_path)


def model_files(run: Run) -> dict[str, dict[str, bytes]]:
    """By path, what the artifacts gain in that module's folder."""
    return {
        path: {"model-written.json": json.dumps(entries, indent=2, ensure_ascii=False).encode() + b"\n"}
        for path, entries in model_written(run).items()
    }


def patch_preamble(review: Review) -> bytes:
    """git apply passes over what stands before the first file."""
    marks = Marks(review.run.trace_id)
    fixes = review.fixes.filter(applied=True, describes_image=True).select_related("finding__file")
    lines = [
        f"The description at {' '.join(fix.place.split())} is {mark}.\n" for fix in fixes if (mark := marks.on(fix))
    ]
    return "".join([*lines, "\n"]).encode() if lines else b""
