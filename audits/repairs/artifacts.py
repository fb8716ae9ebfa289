"""The implementer's part of a run's artifacts."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import unified_diff
from typing import Any

import msgspec
import yaml

from audits.engine.edits.model import Hunk
from audits.engine.source import LINE_END
from audits.models import Run
from audits.repairs.library.starters import STARTERS
from audits.repairs.marks import Marks
from audits.repairs.models import FixPlan, PlanState, ProposedFix, Review
from audits.repairs.outcome import new_names_in
from audits.repairs.planning.retries import retries_of

AUTHOR_ACTIONS = {
    PlanState.ISSUED: "accept-or-reject",
    PlanState.ACCEPTED: "regenerate",
    PlanState.REJECTED: "request-override",
    PlanState.RESOLVED: "none",
}


def add_artifacts(run: Run, files: dict[str, dict[str, bytes]], annotations: dict[str, Any], **_signal: Any) -> None:
    annotations |= retry_annotations(run)
    for plan in run.trace.fix_plans.filter(run=run).select_related("variant"):
        files[plan.path]["FixPlan.yaml"] = plan_yaml(plan)
    review = Review.objects.filter(run=run).select_related("outcome").first()
    if review and review.outcome and review.is_settled:
        written = review.outcome.files.select_related("repaired") if run.writes_variant else []
        repaired = {file.path: file.repaired for file in written}
        renamed = new_names_in(review)
        for path, fixes in _applied_by_path(review).items():
            files[path]["accessibility-enhancement-diff.md"] = explained(run, fixes).encode()
            ending = posixpath.splitext(renamed.get(path, path))[1]
            for edited in {hunk.path for fix in fixes for hunk in fix.changes} & repaired.keys():
                name = f"AccessibleComponent{ending}" if edited == path else f"repaired/{edited}"
                files[path][name] = repaired[edited].read()


def retry_annotations(run: Run) -> dict[str, Any]:
    """What replaces or joins the entries of accessibility-annotations.yaml, once fixes were asked for."""
    retries = retries_of(run)
    if retries is None:
        return {}
    return {
        "retryCount": retries.retry_count,
        "failedAttempts": retries.failures,
        "lastAttemptStatus": retries.last_status,
        "lastFixMode": retries.last_fix_mode,
        "nextAction": retries.next_action,
        "requiresOverride": run.trace.requires_override,
    }


def plan_data(plan: FixPlan) -> dict[str, Any]:
    recommended = str(plan.variant) if plan.variant else STARTERS[plan.starter].name if plan.starter else None
    return {
        "traceId": plan.trace.trace_id,
        "moduleId": plan.module_id,
        "plan": plan.number,
        "path": plan.path,
        "uiType": plan.ui_type,
        "state": str(plan.state),
        "violations": msgspec.to_builtins([task.finding for task in plan.task_list]),
        "fixStrategy": "replace-with-variant" if plan.variant else "rework-source",
        "reason": plan.reason,
        "recommendedTemplate": recommended,
        "feAgentAction": AUTHOR_ACTIONS[PlanState(plan.state)],
        "steps": [{"step": number} | msgspec.to_builtins(step) for number, step in enumerate(plan.steps, start=1)],
    }


def plan_yaml(plan: FixPlan) -> bytes:
    return yaml.safe_dump(plan_data(plan), sort_keys=False, allow_unicode=True).encode()


def explained(run: Run, fixes: Sequence[ProposedFix]) -> str:
    """Each edit before and after, with its reason. Whatever came from a user's files stays inside code."""
    parts = [f"# Accessibility fixes for `{run.trace.trace_id}`, run {run.number}"]
    marks = Marks(run.trace)
    for fix in fixes:
        mark = marks.on(fix)
        accepted_by = f"accepted by {_code(fix.decided_by)}" if fix.decided_by else "applied by the studio"
        gaps = ", ".join(map(_code, fix.not_compared or ()))
        proof = f"left for you to check. Not compared: {gaps}" if gaps else "verified by a second audit"
        parts += [
            f"## `{fix.finding.rule_id}` in {_code(fix.place)}",
            f"Grade `{fix.grade}`, {accepted_by}, and {proof}.",
            *([f"Its wording is {mark} (model: {_code(mark.model)})."] if mark else []),
            _fenced(fix.summary, "text"),
            *(_fenced(_unified(hunk), "diff") for hunk in fix.changes),
        ]
    return "\n\n".join(parts) + "\n"


def _applied_by_path(review: Review) -> dict[str, list[ProposedFix]]:
    by_path = defaultdict(list)
    for fix in review.fixes.filter(applied=True).select_related("finding__file"):
        by_path[fix.finding.file.path].append(fix)
    return by_path


def _unified(hunk: Hunk) -> str:
    _, _, *lines = [*unified_diff(LINE_END.split(hunk.before), LINE_END.split(hunk.after), n=1, lineterm=""), "", ""]
    place = f"{hunk.path}:{hunk.line}" if hunk.line else hunk.path
    return "\n".join([f"@@ {place} @@", *("@@" if line.startswith("@@") else line for line in lines[1:] if line)])


def _fenced(text: str, language: str) -> str:
    fence = _ticks(text, at_least=3)
    return f"{fence}{language}\n{text}\n{fence}"


def _code(text: str) -> str:
    ticks = _ticks(text, at_least=1)
    return f"{ticks} {' '.join(text.split())} {ticks}"


def _ticks(text: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])
