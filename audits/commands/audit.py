"""a11y-studio audit"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from rich.console import Console

from audits.analysis.gate import RunStatus
from audits.analysis.report import (
    DEFAULT_PROFILE,
    SEVERITIES_BY_PROFILE,
    TRACE_ID_PATTERN,
    Context,
    Report,
    build_report,
    new_trace_id,
)
from audits.commands.inputs import add_input_arguments, chosen_files, engine_options, progress_bar
from audits.engine.auditor import Auditor
from audits.engine.errors import AuditError
from audits.reports import json_report, markdown, terminal

TOKEN_SETTING = "A11Y_STUDIO_TOKEN"
RENDERERS = {"json": json_report.render, "markdown": markdown.render}
EXIT_STATUS = {RunStatus.PASSED: 0, RunStatus.WARNED: 0, RunStatus.BLOCKED: 1, RunStatus.INCOMPLETE: 2}
CANNOT_AUDIT = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--format", choices=["text", *RENDERERS], default="text")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write the artifacts under this folder")
    parser.add_argument(
        "--profile", choices=SEVERITIES_BY_PROFILE, default=DEFAULT_PROFILE, help="which severities to report"
    )
    parser.add_argument("--trace-id", type=_trace_id, metavar="ID", help="names the change under review")
    parser.add_argument("--environment", metavar="NAME")
    parser.add_argument("--branch", metavar="NAME", help="default: git's")
    parser.add_argument("--commit", metavar="SHA", help="default: git's")
    parser.add_argument("--server", metavar="URL", help=f"audit in this studio, with the token in {TOKEN_SETTING}")


def run(arguments: argparse.Namespace) -> int:
    try:
        report = _audit(arguments)
        _print(report, arguments.format)
        if not report.files:
            raise AuditError(f"There is nothing to audit in {', '.join(arguments.paths)}.")
        if arguments.out:
            _write_artifacts(report, arguments.out)
    except AuditError as error:
        print(f"a11y-studio: {error}", file=sys.stderr)
        return CANNOT_AUDIT
    return EXIT_STATUS[report.status]


def _audit(arguments: argparse.Namespace) -> Report:
    root, paths = chosen_files(arguments)
    options = engine_options(arguments)
    context = Context(
        profile=arguments.profile,
        environment=arguments.environment,
        branch=arguments.branch or _git(root, "branch", "--show-current"),
        commit=arguments.commit or _git(root, "rev-parse", "--verify", "HEAD"),
    )
    with progress_bar("Auditing") as on_progress:
        if arguments.server and paths:
            from audits.commands.remote import audit_on_server  # httpx is slow to import

            if not (token := os.environ.get(TOKEN_SETTING)):
                raise AuditError(f"--server needs a project token in {TOKEN_SETTING}.")
            return audit_on_server(
                arguments.server,
                token,
                root,
                paths,
                trace_id=arguments.trace_id,
                context=context,
                options=options,
                on_progress=on_progress,
            )
        with Auditor() as auditor:
            audit = auditor.audit(root, paths, options, on_progress)
    return build_report(audit.files, arguments.trace_id or new_trace_id(), context)


def _print(report: Report, output_format: str) -> None:
    if output_format in RENDERERS:
        sys.stdout.buffer.write(RENDERERS[output_format](report).encode())
        sys.stdout.buffer.flush()
    else:
        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
        terminal.print_report(report, Console(highlight=False))


def _write_artifacts(report: Report, folder: Path) -> None:
    from audits.reports.artifacts import artifact_files  # yaml is slow to import

    try:
        for name, content in artifact_files(report).items():
            file = folder / name
            if not file.resolve().is_relative_to(folder.resolve()):
                raise AuditError(f"The artifact {name} would lie outside {folder}.")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
    except OSError as error:
        raise AuditError(f"The artifacts cannot be written under {folder}: {error.strerror}.") from error


def _git(root: Path, *words: str) -> str | None:
    try:
        done = subprocess.run(["git", *words], cwd=root, capture_output=True, text=True, errors="replace", check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.strip() or None


def _trace_id(text: str) -> str:
    if not re.fullmatch(TRACE_ID_PATTERN, text):
        raise argparse.ArgumentTypeError("use up to 100 letters, digits, dots, dashes and underscores")
    return text
