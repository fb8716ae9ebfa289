"""a11y-studio fix"""

import argparse
import sys
from pathlib import Path

import msgspec

from audits.analysis.assessment import Terms
from audits.analysis.policy.loading import load_policy
from audits.analysis.policy.repairing import fix_modes, unless_ignored
from audits.analysis.report import SEVERITIES_BY_PROFILE, Context, build_report
from audits.commands.git import git_answer
from audits.commands.inputs import add_input_arguments, chosen_subject, engine_options, progress_bar
from audits.commands.questions import answers_in, check_questions_file, save_questions
from audits.engine.auditor import Auditor
from audits.engine.errors import AuditError
from audits.engine.findings import FileStatus
from audits.engine.fixes.answers.keys import notes_on_answers
from audits.engine.fixes.diffs import git_patch, is_binary
from audits.engine.fixes.outcome import Repair, RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.fixes.saving import originals_of, save
from audits.engine.workspace import Workspace
from audits.reports.repair_summary import summary_lines
from audits.reports.terminal import CONTROL
from studio.phrases import counted

CANNOT_FIX = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--write", action="store_true", help="replace the files")
    parser.add_argument("--all", action="store_true", help="also make the fixes that a person should review")
    parser.add_argument("--questions", type=Path, metavar="FILE", help="write the open questions to a new .xlsx file")
    parser.add_argument("--answers", type=Path, metavar="FILE", help="that workbook with your answers in it, or JSON")
    parser.add_argument("--profile", choices=SEVERITIES_BY_PROFILE, default="strict", help="which severities to fix")
    parser.add_argument("--policy", type=Path, metavar="FILE", help="default: a11y-studio.yaml at the root")


def run(arguments: argparse.Namespace) -> int:
    try:
        return _fix(arguments)
    except AuditError as error:
        print(f"a11y-studio: {error}", file=sys.stderr)
        return CANNOT_FIX


def _fix(arguments: argparse.Namespace) -> int:
    subject = chosen_subject(arguments)
    root, paths = subject.root, subject.paths
    policy = load_policy(root, arguments.policy)
    if arguments.questions:
        check_questions_file(arguments.questions)
    answers_file = arguments.answers and arguments.answers.resolve()
    paths = [path for path in paths if not policy.excludes(path) and root / path != answers_file]
    if not paths:
        raise AuditError(f"There is nothing to fix in {', '.join(arguments.paths)}.")
    options = msgspec.structs.replace(
        engine_options(arguments), standard=policy.standard, pictures=bool(arguments.questions)
    )
    answers, expressions = answers_in(arguments.answers) if arguments.answers else ({}, {})
    request = RepairRequest(
        grades=["safe", "review"] if arguments.all else ["safe"],
        answers=answers,
        expressions=expressions,
        modes_by_path=fix_modes(policy, paths),
        previews=bool(arguments.questions),
        in_place=arguments.write,
    )
    is_wanted = unless_ignored(policy, lambda finding: finding.severity in SEVERITIES_BY_PROFILE[arguments.profile])
    with progress_bar("Auditing") as on_progress, Auditor() as auditor:
        done = repair(
            auditor, Workspace(root, tracked=subject.tracked), paths, options, request, on_progress, is_wanted
        )
    originals = save(done, root) if arguments.write else originals_of(done, root)
    _print_patch(originals, done, root, arguments.write)

    context = Context(profile=arguments.profile)
    before, after = (
        build_report(audit.files, "fix", context, Terms(policy=policy)) for audit in (done.before, done.after)
    )
    for line in summary_lines(done, before, after, arguments.write, arguments.all):
        print(CONTROL.sub("\ufffd", line), file=sys.stderr)
    for note in notes_on_answers(request, done):
        print(note, file=sys.stderr)
    if arguments.questions:
        count = save_questions(arguments.questions, done, before.blocking | after.blocking)
        listed = f"Wrote {counted(count, 'question')} to {arguments.questions}. Fill it in, and give it with --answers."
        print(listed if count else "No question is open, so no workbook was written.", file=sys.stderr)
    elif any(it.question and not it.applied for it in done.all_proposals):
        print("To answer in Excel, with a picture beside each question, add --questions FILE.xlsx.", file=sys.stderr)
    has_failed = any(file.status == FileStatus.FAILED for file in done.before.files)
    return CANNOT_FIX if has_failed or done.untouchable else 0


def _print_patch(originals: dict[str, bytes], done: Repair, root: Path, is_written: bool) -> None:
    """Paths are relative to the working folder, for `git apply`. Binary files are omitted when a person reads it."""
    here = Path.cwd().resolve() if root.is_relative_to(Path.cwd().resolve()) else root
    is_for_reading = is_written or sys.stdout.isatty()
    names = {
        path: (root / path).relative_to(here).as_posix()
        for path, data in originals.items()
        if not (is_for_reading and is_binary(path, data))
    }
    before, after = ({name: files[path] for path, name in names.items()} for files in (originals, done.files))
    renamed = {
        names[old]: (root / new).relative_to(here).as_posix() for old, new in done.new_names.items() if old in names
    }
    sys.stdout.buffer.write(git_patch(before, after, git_answer(here, "rev-parse", "--show-prefix") or "", renamed))
    sys.stdout.buffer.flush()
