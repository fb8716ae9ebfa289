"""All that a run is judged by today, so that another machine can judge alike."""

from audits.analysis.baseline import Baseline
from audits.commands.terms import RunTerms
from audits.gate.baselines.choosing import baseline_for
from audits.gate.in_force import decisions_on, lift_of
from audits.gate.judging import Evidence, kept_evidence, policy_of
from audits.gate.policy_sources import kept_sources
from audits.gate.settings_files import is_settings_file
from audits.integrations.models import Check
from audits.models import Run, Trace
from audits.runs.notices import notices_about


class NotJudged(Exception):
    pass


def run_for(trace: Trace, commit: str) -> Run:
    """The latest of that commit's own files, if there is one, or else the one that decides the gate, or the latest."""
    if (check := Check.deciding(trace, commit)) and (run := check.run()):
        return run
    of_commit = trace.runs.exclude(commit="").filter(commit__iexact=commit).order_by("moves_branch", "number")
    newest = Check.deciding(trace)
    return of_commit.last() or (newest and newest.run()) or trace.runs.latest("number")


def terms_of(run: Run, for_other_files: bool) -> RunTerms:
    if run.is_of_urls:
        raise NotJudged("This trace audits URLs, and only files can be audited alike.")
    if (evidence := kept_evidence(run)) is None:
        raise NotJudged(f"Run {run.number} has no verdict{f'. {run.error}' if run.has_ended else ' yet.'}")
    inputs = list(run.inputs.select_related("blob").order_by("path"))
    return RunTerms(
        run=run.number,
        commit=run.commit,
        profile=run.profile,
        dialect=run.dialect,
        quick=run.quick,
        environment=run.environment,
        module_id=run.module_id,
        policy=[source.layer for source in kept_sources(run)],
        baseline=_widened(run, evidence) if for_other_files else evidence.baseline,
        decisions=decisions_on(run),
        trusts_comments=evidence.trusts_comments,
        paths=sorted({*run.excluded, *(it.path for it in inputs if it.is_target)}),
        folders=run.folders,
        inputs={it.path: it.blob.sha256 for it in inputs if it.blob and not is_settings_file(it.path)},
        unreadable={it.path: it.error for it in inputs if it.error},
        settings={it.path: it.blob.read() for it in inputs if it.blob and is_settings_file(it.path)},
        is_lifted=lift_of(run) is not None,
        is_held=bool(run.trace.held_because),
        notices=notices_about(run),
    )


def _widened(run: Run, evidence: Evidence) -> Baseline | None:
    """A run keeps the baseline of its own files only. For any others, today's stands in."""
    kept, today = evidence.baseline, baseline_for(run, None, policy_of(run))
    if kept is None or today is None or kept.name != today.name:
        return kept
    own = {it.path for it in evidence.results} | {it.path for it in kept.files}
    kept.files += [it for it in today.files if it.path not in own]
    return kept
