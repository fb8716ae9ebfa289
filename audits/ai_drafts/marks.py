"""Which of a run's files and descriptions a model wrote, for its pages, artifacts and API."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet

from audits.ai_drafts.models import Rewrite
from audits.engine.documents.formats import kind_of
from audits.engine.errors import FileError
from audits.engine.markup.characters import unescape
from audits.engine.source import decode
from audits.models import Run
from audits.repairs.marks import Mark, Marks
from audits.repairs.models import Decision, ProposedFix
from studio.llm.usage import Usage, usage_of


def accepted_rewrites(run: Run) -> QuerySet[Rewrite]:
    """Those that went into this run or an earlier one. A later upload may have replaced the file since."""
    return run.trace.rewrites.filter(accepted_as__lte=run.number).order_by("number")


def accepted_descriptions(run: Run) -> list[tuple[ProposedFix, Mark]]:
    """Those of this run's review, and those of earlier ones that reached its files. Each place comes once."""
    if not run.trace.descriptions.exists():
        return []
    marks = Marks(run.trace)
    fixes = ProposedFix.objects.filter(
        review__run__trace=run.trace, review__run__number__lte=run.number, describes_image=True
    )
    ordered = fixes.select_related("finding__file").order_by("review__run__number", "number")
    latest = {(fix.finding.file.path, fix.finding.fingerprint): fix for fix in ordered}
    marked = [(fix, mark) for fix in latest.values() if fix.decision == Decision.ACCEPTED and (mark := marks.on(fix))]
    return [(fix, mark) for fix, mark in marked if fix.finding.run_id == run.pk or _has_reached(fix, run)]


def _has_reached(fix: ProposedFix, run: Run) -> bool:
    """Whether the run's copy of the file has this description. For a document, any change counts."""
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


def add_artifacts(run: Run, files: dict[str, dict[str, bytes]], **_signal: Any) -> None:
    for path, entries in model_written(run).items():
        files[path]["model-written.json"] = json.dumps(entries, indent=2, ensure_ascii=False).encode() + b"\n"
