"""`audit --like TRACE`: audits locally, with the policy, baseline and decisions of a trace in the studio."""

import argparse
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from audits.analysis.assessment import Terms
from audits.analysis.insights.settings import settings_in
from audits.analysis.policy.model import Policy
from audits.analysis.report import DEFAULT_PROFILE, Context, build_report
from audits.commands.git import tracked_files
from audits.commands.inputs import engine_options, progress_bar
from audits.commands.outcome import Outcome, Subject
from audits.commands.remote import ask, studio_client
from audits.commands.sending import files_to_send, read_to_send
from audits.commands.terms import RunTerms
from audits.engine.auditor import Auditor
from audits.engine.config import is_settings_file
from audits.engine.errors import AuditError
from audits.engine.options import AuditOptions, StyleOptions
from audits.engine.pipeline.discovery import find_auditable
from audits.engine.workspace import Workspace
from studio.phrases import counted

THE_TRACE_DECIDES = ("policy", "baseline", "environment", "dialect", "quick", "trace_id")
NAMES_SHOWN = 3


def audit_like(arguments: argparse.Namespace, subject: Subject, context: Context, token: str) -> Outcome:
    if subject.site:
        raise AuditError("--like audits files, not URLs.")
    clashing = [it for it in THE_TRACE_DECIDES if getattr(arguments, it)]
    if clashing or arguments.profile != DEFAULT_PROFILE:
        raise AuditError(f"With --like, the trace decides --{[*clashing, 'profile'][0].replace('_', '-')}.")
    names_files = bool(arguments.paths or arguments.changed)
    with studio_client(arguments.server, token) as client:
        query = {"commit": context.commit or "", "otherFiles": names_files}
        asked = ask(client, "GET", f"traces/{arguments.like}/terms", RunTerms, params=query)
    if not names_files:
        subject = _as_in_the_run(subject.root, asked)
        if asked.commit and context.commit and not asked.folders and asked.commit.lower() != context.commit.lower():
            asked.notices.append(
                f"Run {asked.run} is of another commit, {asked.commit[:7]}, and only its files were audited. "
                "Give --changed-since to audit all that yours changes."
            )
    styles = engine_options(arguments).styles
    with TemporaryDirectory(prefix="a11y-studio-") as folder:
        return _audit_copy(arguments.like, subject, context, asked, Path(folder).resolve(), styles)


def _as_in_the_run(root: Path, asked: RunTerms) -> Subject:
    paths = [path for path in asked.paths if os.path.lexists(root / path)]
    if not paths:
        raise AuditError(f"None of the trace’s files is under {root}. Go to the project’s folder, or give --root.")
    paths += find_auditable(root, [root / it for it in asked.folders if (root / it).is_dir()], tracked_files(root))
    return Subject(root, sorted({*paths, *asked.unreadable}), asked.folders)


def _audit_copy(
    trace_id: str, subject: Subject, context: Context, asked: RunTerms, copy: Path, styles: StyleOptions
) -> Outcome:
    """Audits a temporary copy that has the studio's settings files, since the engine reads settings from disk."""
    wanted = {*files_to_send(subject.root, subject.paths), *asked.inputs} - asked.unreadable.keys()
    hashes, causes = _copy(subject.root, copy, (path for path in wanted if not is_settings_file(path)))
    causes |= asked.unreadable
    for path, content in asked.settings.items():
        _write(copy, path, content)

    policy = Policy(asked.policy, asked.environment)
    terms = Terms(
        policy=policy,
        baseline=asked.baseline,
        decisions=asked.decisions,
        present={*hashes, *subject.paths},
        excluded={path for path in subject.paths if policy.excludes(path)},
        is_change_only=not subject.folders,
        reaches_nothing=subject.reaches_nothing,
        skipped=subject.skipped,
        trusts_comments=asked.trusts_comments,
    )
    options = AuditOptions(dialect=asked.dialect or None, quick=asked.quick, standard=policy.standard, styles=styles)
    with progress_bar("Auditing") as on_progress, Auditor() as auditor:
        audit = auditor.audit(
            Workspace.of_everything(copy), sorted(set(subject.paths).difference(terms.excluded)), options, on_progress
        )
    results = [
        replace(it, error=causes.get(it.path, it.error), module_id=asked.module_id or it.module_id)
        for it in audit.files
    ]
    context = replace(context, profile=asked.profile, environment=asked.environment or None)
    report = build_report(results, trace_id, context, terms, settings_in(copy))
    approved = (report.status.allows_merge or asked.is_lifted) and not asked.is_held
    return Outcome(report, approved, [*asked.notices, *_differences(asked, hashes)])


def _copy(root: Path, copy: Path, paths: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Copies the files. Returns the SHA-256 of each readable one, and the error for each unreadable one."""
    hashes, causes = {}, {}
    for path in paths:
        try:
            content = read_to_send(root, path)
        except AuditError as error:
            causes[path] = str(error)
        else:
            _write(copy, path, content)
            hashes[path] = hashlib.sha256(content).hexdigest()
    return hashes, causes


def _write(copy: Path, path: str, content: bytes) -> None:
    file = copy / path
    if not file.resolve().is_relative_to(copy):
        raise AuditError(f"The studio named a file outside the root: {path}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise AuditError(f"{path} cannot be copied to a temporary folder: {error.strerror}.") from error


def _differences(asked: RunTerms, hashes: dict[str, str]) -> list[str]:
    other = sorted(path for path, sha256 in asked.inputs.items() if hashes.get(path) != sha256)
    names = ", ".join(other[:NAMES_SHOWN]) + ", …" * (len(other) > NAMES_SHOWN)
    return [f"Changed or gone here since run {asked.run}: {counted(len(other), 'file')} ({names})."] if other else []
