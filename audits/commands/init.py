"""a11y-studio init"""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from audits.analysis.policy.loading import load_policy
from audits.analysis.report import Context, Report
from audits.commands.git import git_answer
from audits.commands.inputs import add_engine_arguments, chosen_subject
from audits.commands.judging import BASELINE_NAME
from audits.commands.local import audit_here
from audits.commands.workflows import SERVICES, service_of, workflow_for
from audits.engine.config import CONFIG_NAME, config_name
from audits.engine.errors import AuditError
from audits.engine.findings import FileStatus
from audits.engine.markup.dialects import DIALECT_TITLES
from audits.reports import json_report
from audits.reports.wording import left_out_in_words, not_audited, some_of
from studio.phrases import counted

SETTINGS = f"""\
# Accessibility Studio. docs/policy.md and docs/templates.md explain every key.
validationRules:
  gateOn: new   # only findings that {BASELINE_NAME} lacks count. With `all`, old ones do too
  # exclude: [legacy/**]   # files that are not audited

# Styles are found and built by themselves. To use other sheets, list them:
# stylesheets: [dist/site.css]

# Say what a component renders, where its source cannot be followed:
# components:
#   AppButton: {{renders: button, name: label}}
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("root", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: .")
    parser.add_argument("--ci", choices=[*SERVICES, "none"], help="default: the one that the repository uses")
    parser.add_argument("--install-from", metavar="URL", help="the git URL from which CI installs this program")
    add_engine_arguments(parser)
    parser.set_defaults(policy=None, baseline=None, environment=None, changed=False, show_dropped=False, trace_id=None)


def run(arguments: argparse.Namespace) -> int:
    root = arguments.root.resolve()
    arguments.paths = [str(root)]
    try:
        subject = chosen_subject(arguments)
        if not subject.paths:
            raise AuditError(f"There are no pages, templates or documents in {root}. Nothing was written.")
        report = audit_here(arguments, subject, Context(commit=git_answer(root, "rev-parse", "HEAD"))).report
        for line in (*_found(report), "", *_set_up(arguments, root, report)):
            print(line)
    except (AuditError, OSError) as error:
        print(f"a11y-studio: {error}", file=sys.stderr)
        return 2
    return 0


def _found(report: Report) -> Iterator[str]:
    read = [it for it in report.files if it.status != FileStatus.FAILED]
    kinds = Counter(DIALECT_TITLES.get(it.ui_type, it.ui_type.upper()) for it in read)
    findings = sum(len(it.violations) for it in report.files)
    yield f"Audited {counted(len(read), 'file')}: {', '.join(f'{n:,} {kind}' for kind, n in kinds.most_common())}."
    yield f"Found {counted(findings, 'finding')}, of which {len(report.blocking):,} would block as new ones."
    yield report.coverage.summary
    gaps = [f"Not audited: {some_of(paths)}. {reason}" for reason, paths in not_audited(report).items()]
    if partial := [it.path for it in read if it.status == FileStatus.PARTIAL]:
        gaps.append(f"Read only in part: {some_of(partial)}")
    if opaque := report.coverage.opaque_components:
        gaps.append(f"Components that could not be followed: {some_of([f'{it} ({n:,})' for it, n in opaque.items()])}")
    if gaps := [*gaps, *left_out_in_words(report)]:
        yield from ("", "What it cannot see:", *(f"  {it}" for it in gaps))


def _set_up(arguments: argparse.Namespace, root: Path, report: Report) -> Iterator[str]:
    top = Path(git_answer(root, "rev-parse", "--show-toplevel") or root).resolve()
    folder = root.relative_to(top).as_posix()
    options = ["--baseline", f"{folder}/{BASELINE_NAME}".removeprefix("./"), *["--root", folder] * (root != top)]
    options += ["--quick"] * arguments.quick + ["--fetch-styles"] * arguments.fetch_styles
    options += ["--dialect", arguments.dialect] * bool(arguments.dialect)
    settings = root / (config_name(lambda it: (root / it).exists()) or CONFIG_NAME)
    files = {settings: SETTINGS, root / BASELINE_NAME: json_report.render(report)}
    steps = []
    if settings.exists() and load_policy(root).rules.gate_on != "new":
        steps.append(f"To let old findings pass, add `gateOn: new` under validationRules in {settings.name}.")
    if (service := arguments.ci or service_of(top)) in SERVICES:
        workflow = workflow_for(service, top, options, arguments.install_from)
        files[workflow.file] = workflow.text
        steps += workflow.steps_left
    else:
        steps.append(f"In your pipeline, run: a11y-studio audit --changed-since origin/main {' '.join(options)}")
    written = [file for file, text in files.items() if _create(file, text)]
    for file in files:
        yield f"{'Wrote' if file in written else 'Kept your'} {os.path.relpath(file)}"
    steps = ["Commit what was written."] * bool(written) + steps
    yield from ("", "Next:", *(f"  {number}. {it}" for number, it in enumerate(steps, 1)))


def _create(file: Path, text: str) -> bool:
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("xb") as stream:
            stream.write(text.encode())
    except FileExistsError:
        return False
    return True
