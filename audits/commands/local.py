"""A local `audit`: runs the engine, then applies the policy file and the baseline."""

import argparse
import os

from msgspec.structs import replace

from audits.analysis.assessment import Terms
from audits.analysis.insights.settings import load_settings
from audits.analysis.report import Context, build_report, new_trace_id
from audits.commands.before import with_merge_base
from audits.commands.inputs import engine_options, progress_bar
from audits.commands.judging import judging_of
from audits.commands.outcome import Outcome, Subject
from audits.engine.auditor import Auditor


def audit_here(arguments: argparse.Namespace, subject: Subject, context: Context) -> Outcome:
    root, site, change = subject.root, subject.site, subject.change
    policy, baseline, is_adopting, notices = judging_of(arguments, subject)
    excluded = {path for path in subject.paths if policy.excludes(path)}
    due = [path for path in subject.paths if path not in excluded]
    workspace = subject.workspace(change.settings if change else None)
    options = replace(engine_options(arguments), standard=policy.standard, show_dropped=arguments.show_dropped)
    earlier = [it.path for it in baseline.files] if baseline else []
    terms = Terms(
        policy=policy,
        baseline=baseline,
        present={path for path in earlier if site or os.path.lexists(root / path)},  # unvisited pages may still exist
        excluded=excluded,
        is_change_only=not (subject.folders or site),
        reaches_nothing=subject.reaches_nothing,
        skipped=subject.skipped,
    )
    with progress_bar("Auditing") as on_progress, Auditor() as auditor:
        if site:
            audit = auditor.audit_site(site, options, on_progress)
        else:
            audit = auditor.audit(workspace, due, options, on_progress)
        terms = with_merge_base(terms, audit.files, subject, auditor, options, is_adopting)
    insights = load_settings(workspace.exists, workspace.read)
    report = build_report(audit.files, arguments.trace_id or new_trace_id(), context, terms, insights)
    return Outcome(replace(report, notices=notices))
