"""Judges a run's findings: once when it ends, and again when overrides change or a policy is tried out."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from audits.analysis.assessment import Terms
from audits.analysis.baseline import Baseline
from audits.analysis.decisions import Decision
from audits.analysis.policy.model import Policy
from audits.analysis.report import Context, Report, build_report
from audits.engine.findings import FileResult
from audits.gate.baselines.choosing import baseline_for
from audits.gate.insight_settings import settings_of
from audits.gate.policy_sources import kept_sources, policy_from
from audits.gate.settings_files import is_on_target
from audits.gate.unchecked import Lost, keep_unchecked
from audits.models import Run


class Evidence(Lost, kw_only=True):
    """What the engine found, and what that was compared with."""

    results: list[FileResult]
    baseline: Baseline | None
    trusts_comments: bool


def policy_of(run: Run) -> Policy:
    return policy_from(kept_sources(run), run.environment)


def gather_evidence(run: Run, results: list[FileResult]) -> Evidence:
    carried = dict(run.inputs.filter(is_carried_over=True).values_list("path", "module_id"))
    results = [replace(it, module_id=carried.get(it.path, run.module_id) or it.module_id) for it in results]
    results, lost_files = keep_unchecked(run, results)
    return Evidence(
        results=results,
        baseline=baseline_for(run, results, policy_of(run)),
        trusts_comments=is_on_target(run, run.trace.project),
        lost_files=lost_files,
    )


def kept_evidence(run: Run) -> Evidence | None:
    return msgspec.json.decode(run.evidence.read(), type=Evidence) if run.evidence else None


def judge_evidence(run: Run, evidence: Evidence, decisions: Sequence[Decision], policy: Policy | None = None) -> Report:
    terms = Terms(
        policy=policy or policy_of(run),
        baseline=evidence.baseline,
        decisions=decisions,
        present=set(run.inputs.values_list("path", flat=True)),
        excluded=run.excluded,
        skipped=run.skipped,
        is_change_only=not run.folders and not run.is_of_urls,
        trusts_comments=evidence.trusts_comments,
    )
    return build_report(evidence.results, run.trace.trace_id, _context(run), terms, settings_of(run))


def _context(run: Run) -> Context:
    return Context(
        profile=run.profile,
        mode=run.mode,
        environment=run.environment or None,
        branch=run.branch or None,
        commit=run.commit or None,
        tenant_id=run.trace.project.tenant.slug,
        studio_view=run.studio_view,
        retry_count=run.number - 1,
    )
