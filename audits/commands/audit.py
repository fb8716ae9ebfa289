"""a11y-studio audit"""

import argparse
import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from audits.analysis.gate import RunStatus
from audits.analysis.report import (
    DEFAULT_PROFILE,
    SEVERITIES_BY_PROFILE,
    TRACE_ID_PATTERN,
    Context,
    Report,
)
from audits.commands.changes import add_change_arguments, files_reached
from audits.commands.git import git_answer
from audits.commands.inputs import add_input_arguments, chosen_subject, engine_options, progress_bar
from audits.commands.local import audit_here
from audits.commands.outcome import Outcome, Subject
from audits.commands.sites import add_site_arguments, site_request
from audits.engine.errors import AuditError
from audits.reports import gitlab, json_report, markdown, sarif
from audits.reports.exports.files import add_export_argument, write_exports

TOKEN_SETTING = "A11Y_STUDIO_TOKEN"
RENDERERS = {"json": json_report.render, "markdown": markdown.render}
FOR_REPOSITORIES = {"sarif": sarif.render, "gitlab": gitlab.render}  # paths are relative to the repository
EXIT_STATUS = {RunStatus.PASSED: 0, RunStatus.WARNED: 0, RunStatus.BLOCKED: 1, RunStatus.INCOMPLETE: 2}
CANNOT_AUDIT = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--format", choices=["text", *RENDERERS, *FOR_REPOSITORIES], default="text")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write the reports under this folder")
    add_export_argument(parser)
    parser.add_argument(
        "--profile", choices=SEVERITIES_BY_PROFILE, default=DEFAULT_PROFILE, help="which severities to report"
    )
    parser.add_argument("--policy", type=Path, metavar="FILE", help="default: a11y-studio.yaml at the root")
    parser.add_argument("--baseline", type=Path, metavar="FILE", help="an earlier JSON report to compare with")
    parser.add_argument("--trace-id", type=_trace_id, metavar="ID", help="names the change under review")
    parser.add_argument("--environment", metavar="NAME", help="chooses among the policy's environments")
    parser.add_argument("--branch", metavar="NAME", help="default: git's")
    parser.add_argument("--commit", metavar="SHA", help="default: git's")
    parser.add_argument("--server", metavar="URL", help=f"audit in this studio, with the token in {TOKEN_SETTING}")
    parser.add_argument(
        "--like", type=_trace_id, metavar="TRACE", help="audit here, and judge as --server judges this trace"
    )
    parser.add_argument(
        "--show-dropped", action="store_true", help="list the results that were left out as caused by unknown values"
    )
    add_change_arguments(parser)
    add_site_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        with TemporaryDirectory(prefix="a11y-studio-") as scratch:
            subject = _subject(arguments, Path(scratch))
            outcome = _audit(arguments, subject)
        report = outcome.report
        _print(report, arguments.format, subject.root)
        if not report.files and not report.status.allows_merge:
            but = " but files that the policy excludes" if report.excluded else ""
            raise AuditError(f"There is nothing to audit in {', '.join(arguments.paths) or subject.root}{but}.")
        if arguments.out:
            _write_artifacts(outcome, arguments.out)
        write_exports(report, subject.root, arguments.export)
    except AuditError as error:
        print(f"a11y-studio: {error}", file=sys.stderr)
        return CANNOT_AUDIT
    for notice in outcome.notices:
        print(f"a11y-studio: {notice}", file=sys.stderr)
    if outcome.approved is not None and outcome.approved != report.status.allows_merge:
        return EXIT_STATUS[RunStatus.PASSED if outcome.approved else RunStatus.BLOCKED]
    return EXIT_STATUS[report.status]


def _subject(arguments: argparse.Namespace, scratch: Path) -> Subject:
    if site := site_request(arguments):
        return Subject((arguments.root or Path()).resolve(), [], [], site)
    if change := files_reached(arguments, scratch):
        return change
    if arguments.like and not arguments.paths:  # the files come from the trace
        return Subject((arguments.root or Path()).resolve(), [], [])
    return chosen_subject(arguments)


def _audit(arguments: argparse.Namespace, subject: Subject) -> Outcome:
    context = Context(
        profile=arguments.profile,
        environment=arguments.environment,
        branch=arguments.branch or git_answer(subject.root, "branch", "--show-current"),
        commit=arguments.commit or git_answer(subject.root, "rev-parse", "--verify", "HEAD"),
    )
    if arguments.like:
        return _audit_like(arguments, subject, context)
    audit = _audit_on_server if arguments.server and (subject.paths or subject.site) else audit_here
    return audit(arguments, subject, context)


def _audit_like(arguments: argparse.Namespace, subject: Subject, context: Context) -> Outcome:
    from audits.commands.like import audit_like  # httpx is slow to import

    if not arguments.server:
        raise AuditError("--like needs --server, the studio that has the trace.")
    return audit_like(arguments, subject, context, _token())


def _token() -> str:
    if not (token := os.environ.get(TOKEN_SETTING)):
        raise AuditError(f"--server needs a project token in {TOKEN_SETTING}.")
    return token


def _audit_on_server(arguments: argparse.Namespace, subject: Subject, context: Context) -> Outcome:
    from audits.commands.remote import audit_on_server  # httpx is slow to import

    if subject.site:
        raise AuditError("--server sends files. Audit a URL without it.")
    if arguments.policy or arguments.baseline:
        raise AuditError("A studio judges by its own policy and baseline. With --server, set them in its Settings.")
    if arguments.fetch_styles:
        raise AuditError(
            "A studio fetches styles if its operator sets A11Y_STUDIO_FETCH_STYLES. Leave out --fetch-styles."
        )
    if arguments.show_dropped:
        raise AuditError("--show-dropped needs an audit on this machine. Leave out --server.")
    token = _token()
    with progress_bar("Auditing") as on_progress:
        outcome = audit_on_server(
            arguments.server,
            token,
            subject.root,
            subject.paths,
            folders=subject.folders,
            trace_id=arguments.trace_id,
            context=context,
            options=engine_options(arguments),
            wants_artifacts=bool(arguments.out),
            on_progress=on_progress,
        )
    outcome.report.skipped |= subject.skipped
    return outcome


def _print(report: Report, output_format: str, root: Path) -> None:
    if output_format == "text":
        from rich.console import Console  # slow to import

        from audits.reports import terminal

        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
        terminal.print_report(report, Console(highlight=False))
        return
    if output_format in FOR_REPOSITORIES:
        text = FOR_REPOSITORIES[output_format](report, git_answer(root, "rev-parse", "--show-prefix") or "")
    else:
        text = RENDERERS[output_format](report)
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def _write_artifacts(outcome: Outcome, folder: Path) -> None:
    from audits.reports.artifacts import artifact_files  # yaml is slow to import

    try:
        for name, content in (outcome.artifacts or artifact_files(outcome.report)).items():
            file = folder / name
            if not file.resolve().is_relative_to(folder.resolve()):
                raise AuditError(f"The report {name} would lie outside {folder}.")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
    except OSError as error:
        raise AuditError(f"The reports cannot be written under {folder}: {error.strerror}.") from error


def _trace_id(text: str) -> str:
    if not re.fullmatch(TRACE_ID_PATTERN, text):
        raise argparse.ArgumentTypeError("use up to 100 letters, digits, dots, dashes and underscores")
    return text
