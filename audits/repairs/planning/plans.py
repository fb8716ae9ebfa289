"""Issuing, answering and resolving fix plans."""

from collections import defaultdict

import msgspec
from django.db.models import Q
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from audits.analysis.baseline import KnownFile, identity, pair_files
from audits.engine.findings import FileResult
from audits.gate.judging import kept_evidence
from audits.models import AuditedFile, Run, Trace
from audits.repairs.errors import Refused
from audits.repairs.library.starters import starter_for
from audits.repairs.library.variants import variants_for
from audits.repairs.locking import locked
from audits.repairs.models import OPEN_STATES, Decision, FixMode, FixPlan, PlanState, ProposedFix, Review
from audits.repairs.planning.evidence import is_fixed_in
from audits.repairs.steps import Task
from audits.repairs.text import checked_text
from studio.phrases import counted
from studio.projects.access import Actor, require_role
from studio.projects.models import Role

RENAMES_TRIED = 20


def get_plan(trace: Trace, number: int) -> FixPlan:
    return get_object_or_404(trace.fix_plans, number=number)


def issue_plans(review: Review) -> None:
    """Gives each file with work for its author one plan. Call it inside `locked`, as often as you like."""
    if not review.is_current:
        return
    by_file: dict[AuditedFile, list[ProposedFix]] = defaultdict(list)
    for fix in review.fixes.filter(decision=Decision.PLANNED).select_related("finding__file"):
        by_file[fix.finding.file].append(fix)
    for file, fixes in by_file.items():
        _issue(review, file, fixes)


def answer_plan(actor: Actor, plan: FixPlan, accept: bool, note: str = "") -> None:
    require_role(actor, plan.trace.project, Role.DEVELOPER)
    if not (note := checked_text(note)) and not accept:
        raise Refused("Say why the plan is rejected.")
    state = PlanState.ACCEPTED if accept else PlanState.REJECTED
    with locked(plan.trace):
        plan.refresh_from_db(fields=["state", "answered_by"])
        if plan.state in (state, PlanState.RESOLVED):
            raise Refused(f"{plan} is {plan.state} already.")
        plan.state, plan.answered_by, plan.answer = state, str(actor), note
        plan.save(update_fields=["state", "answered_by", "answer"])
        message = f"{state.label} fix plan {plan.number}" + (f": “{note}”" if note else ".")
        _record(plan.run, plan, f"FixPlan{state.label}", message, actor)


def resolve_plans(run: Run) -> None:
    plans = run.trace.fix_plans.filter(state__in=OPEN_STATES, run__number__lt=run.number)
    evidence = kept_evidence(run) if plans else None
    results = {it.path: it for it in evidence.results} if evidence else {}
    for plan in plans:
        moved = [] if plan.path in results else _new_files(run, plan, results)
        versions = [results[plan.path]] if plan.path in results else _in_its_place(run, plan, moved)
        if any(is_fixed_in(run, it, plan) for it in versions):
            plan.state, plan.resolved_in = PlanState.RESOLVED, run
            plan.save(update_fields=["state", "resolved_in"])
            _record(run, plan, "FixPlanResolved", f"Run {run.number} resolves fix plan {plan.number}.")
        elif moved:
            _follow_rename(run, plan, moved)


def resolve_by_fixes(review: Review) -> None:
    """A plan leaves the author nothing to do while accepted fixes cover all of it. Call it inside `locked`."""
    if not review.is_current:
        return
    run = review.run
    fixed = set(review.fixes.filter(applied=True).values_list("finding__fingerprint", flat=True))
    by_these_fixes = Q(state=PlanState.RESOLVED, resolved_in=None, run=run)
    for plan in run.trace.fix_plans.filter(Q(state__in=OPEN_STATES) | by_these_fixes):
        is_covered = fixed.issuperset(task.finding.fingerprint for task in plan.task_list)
        if is_covered and plan.is_open:
            plan.state, plan.run = PlanState.RESOLVED, run
            _record(run, plan, "FixPlanResolved", f"Accepted fixes resolve fix plan {plan.number}.")
        elif not is_covered and not run.trace.fix_plans.filter(path=plan.path, number__gt=plan.number).exists():
            plan.state = plan.state if plan.is_open else PlanState.ISSUED
        plan.save(update_fields=["state", "run"])


def _new_files(run: Run, plan: FixPlan, results: dict[str, FileResult]) -> list[FileResult]:
    """Those that may be the plan's file under another name."""
    if run.inputs.filter(path=plan.path).exists():
        return []
    earlier = set(plan.run.inputs.values_list("path", flat=True))
    return [it for path, it in results.items() if path not in earlier and it.ui_type == plan.ui_type][:RENAMES_TRIED]


def _in_its_place(run: Run, plan: FixPlan, candidates: list[FileResult]) -> list[FileResult]:
    """Those that came as the plan's file left. Removing a file resolves nothing."""
    previous = run.last_reported()
    had = set(previous.inputs.values_list("path", flat=True)) if previous and candidates else set()
    return [it for it in candidates if it.path not in had] if plan.path in had else []


def _follow_rename(run: Run, plan: FixPlan, candidates: list[FileResult]) -> None:
    before = KnownFile(path=plan.path, digest=plan.run.files.get(path=plan.path).digest)
    paired = pair_files(candidates, [before], ())
    for result in (it for it in candidates if it.path in paired):
        now = {identity(it.fingerprint): it for it in (*result.violations, *result.needs_review)}
        tasks = [
            replace(it, finding=now[name]) for it in plan.task_list if (name := identity(it.finding.fingerprint)) in now
        ]
        plan.run, plan.path, plan.module_id = run, result.path, result.module_id
        plan.tasks = msgspec.to_builtins(tasks) or plan.tasks
        plan.save()


def _issue(review: Review, file: AuditedFile, fixes: list[ProposedFix]) -> None:
    run, plans = review.run, review.run.trace.fix_plans
    wanted = {fix.finding.fingerprint for fix in fixes}
    plan = plans.filter(path=file.path).exclude(state=PlanState.RESOLVED).last()
    is_news = plan is None or not wanted <= {task.finding.fingerprint for task in plan.task_list}
    if plan and not plan.is_open and not is_news:
        return  # the author has turned this very work down
    if plan is None or not plan.is_open:
        plan = FixPlan(trace=run.trace, number=plans.count() + 1, path=file.path)
    plan.run, plan.module_id, plan.ui_type = run, file.module_id, file.ui_type
    plan.tasks = msgspec.to_builtins([_task(fix) for fix in fixes])
    plan.reason = _reason(review, fixes)
    plan.variant = variants_for(run, [file]).get(file.path)
    plan.starter = "" if plan.variant else starter_for(fix.finding.rule_id for fix in fixes)
    if is_news:
        plan.state, plan.answered_by, plan.answer = PlanState.ISSUED, "", ""
    plan.save()
    if is_news:
        message = f"Fix plan {plan.number} asks for {counted(len(plan.steps), 'step')} in {plan.path}."
        _record(run, plan, "FixPlanIssued", message)


def _task(fix: ProposedFix) -> Task:
    finding = fix.finding.details
    return Task(
        finding=finding,
        instruction=fix.reason if fix.grade == "plan" else finding.suggestion,
        blocks=fix.finding.blocks,
    )


def _reason(review: Review, fixes: list[ProposedFix]) -> str:
    if review.fix_mode == FixMode.FE_SUPPORT:
        return "The run asked for a plan instead of edits."
    if all(fix.grade == "plan" for fix in fixes):
        return "The studio has no edit that fixes this in place."
    return "A reviewer turned down each edit that the studio had to offer."


def _record(run: Run, plan: FixPlan, name: str, message: str, actor: Actor | None = None) -> None:
    run.record(name, message, actor, plan=plan.number, moduleId=plan.module_id, uiType=plan.ui_type)
