"""`audit` on this machine: the engine, judged by a policy file and an earlier report."""

import argparse
import os
from pathlib import Path

from msgspec.structs import replace

from audits.analysis.assessment import Terms
from audits.analysis.baseline import Baseline
from audits.analysis.earlier_report import baseline_from
from audits.analysis.insights.settings import settings_in
from audits.analysis.policy.loading import load_policy
from audits.analysis.report import Context, build_report, new_trace_id
from audits.commands.inputs import engine_options, progress_bar
from audits.commands.outcome import Outcome, Subject
from audits.engine.auditor import Auditor
from audits.engine.errors import AuditError


def audit_here(arguments: argparse.Namespace, subject: Subject, context: Context) -> Outcome:
    root, paths, folders, site = subject
    policy = load_policy(root, arguments.policy, arguments.environment)
    baseline = _read_baseline(arguments.baseline) if arguments.baseline else None
    earlier = [it.path for it in baseline.files] if baseline else []
    terms = Terms(
        policy=policy,
        baseline=baseline,
        present={path for path in earlier if site or os.path.lexists(root / path)},  # a page not visited may be there
        excluded={path for path in paths if policy.excludes(path)},
        is_change_only=not (folders or site),
    )
    options = replace(engine_options(arguments), standard=policy.standard)
    with progress_bar("Auditing") as on_progress, Auditor() as auditor:
        if site:
            audit = auditor.audit_site(site, options, on_progress)
        else:
            audit = auditor.audit(root, [path for path in paths if path not in terms.excluded], options, on_progress)
    return Outcome(build_report(audit.files, arguments.trace_id or new_trace_id(), context, terms, settings_in(root)))


def _read_baseline(file: Path) -> Baseline:
    try:
        return baseline_from(file.read_bytes(), str(file))
    except OSError as error:
        raise AuditError(f"The baseline {file} cannot be read: {error.strerror}.") from error
