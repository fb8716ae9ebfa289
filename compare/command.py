"""a11y-studio compare"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from compare.engine.manifest import MAX_TARGETS, Entry, version_of
from compare.engine.narrative.records import Narrative
from compare.engine.options import DEFAULT_LISTED_ROWS, Options, Tolerance, split_names
from compare.engine.report import Report, reduce
from compare.environment import cross_format_enabled
from compare.exports import artifacts, markdown, text

RENDERERS = {"text": text.render, "markdown": markdown.render}
NO_DIFFERENCE, DIFFERENCES, CANNOT_TELL = 0, 1, 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", type=Path, metavar="SOURCE")
    add("targets", type=Path, nargs="+", metavar="TARGET")
    add("--key", **_listing("COL[,COL]"), help="identifies a row; default: inferred")
    add(
        "--sheet-key",
        type=_assignment,
        action="append",
        default=[],
        metavar="SHEET=COL[,COL]",
        help="the key of one sheet",
    )
    add("--tolerance", type=_tolerance, default="", metavar="N[%]", help="numbers this close are equal")
    add("--ignore", **_listing("COL[,COL]"), help="columns to leave out")
    add("--map", type=_assignment, action="append", default=[], metavar="OLD=NEW", help="a column that was renamed")
    add("--group-by", **_listing("COL[,COL]"), help="also give the totals of each group")
    add("--focus", **_listing("TERM[,TERM]"), help="narrow the report to these columns, keys or words")
    add(
        "--term",
        type=_assignment,
        action="append",
        default=[],
        metavar="WORDS=COL",
        help="what a report calls a column",
    )
    add("--dates", choices=["day-first", "month-first"], help="how to read 03/04/2026 where the file does not show it")
    add("--decimal", choices=["point", "comma"], help="how to read 1.234 where the file does not show it")
    add("--encoding", default="", metavar="NAME", help="of text that is not Unicode, such as windows-1250")
    add("--list-rows", type=int, default=DEFAULT_LISTED_ROWS, metavar="N", help="list at most N differing rows a table")
    add("--format", choices=["json", *RENDERERS], default="text")
    add("--out", type=Path, metavar="DIR", help="write the exports into this folder")


def run(arguments: argparse.Namespace) -> int:
    if len(arguments.targets) > MAX_TARGETS:
        return _refuse(f"A comparison can have at most {MAX_TARGETS} targets.")
    try:
        options = _options(arguments)
    except msgspec.ValidationError as error:
        return _refuse(f"An option is not valid: {error}")
    report, narratives = _compare(arguments.source, arguments.targets, options, keep_narratives=bool(arguments.out))
    if arguments.out:
        report.artifacts = artifacts.list_artifacts(report)
    if arguments.format == "json":
        sys.stdout.buffer.write(artifacts.as_json(report))
    else:
        sys.stdout.buffer.write(RENDERERS[arguments.format](report).encode(errors="replace"))
    sys.stdout.buffer.flush()
    if arguments.out and (problem := _write_artifacts(report, narratives, arguments)):
        return _refuse(problem)
    if report.reduction.failed:
        return CANNOT_TELL
    return DIFFERENCES if report.reduction.differing else CANNOT_TELL if report.reduction.partial else NO_DIFFERENCE


def _options(arguments: argparse.Namespace) -> Options:
    given = {name: getattr(arguments, name) for name in ("key", "tolerance", "ignore", "focus", "dates", "decimal")}
    given |= {"groupBy": arguments.group_by, "listedRows": arguments.list_rows, "encoding": arguments.encoding}
    given["sheetKeys"] = {sheet: split_names(names) for sheet, names in arguments.sheet_key}
    return msgspec.convert(given | {"mapping": dict(arguments.map), "glossary": dict(arguments.term)}, Options)


def _compare(
    source: Path, targets: list[Path], options: Options, keep_narratives: bool
) -> tuple[Report, dict[str, Narrative]]:
    narratives: dict[str, Narrative] = {}

    with ThreadPoolExecutor(2) as pool:
        ids = ["s1", *(f"t{number}" for number in range(1, len(targets) + 1))]
        hashed = pool.map(_entry, ids, [source, *targets])
        # Here, so that DuckDB loads while the files are hashed.
        from compare.engine.comparer import Comparer
        from compare.engine.opened import Opened

        entries = list(hashed)

    def keep(file: Opened) -> None:
        if keep_narratives and file.narrative:
            narratives[file.envelope.id] = file.narrative

    results = []
    with Comparer(entries[0], source, options, cross_format_enabled()) as comparer:
        keep(comparer.source)
        for number, path in enumerate(targets, 1):
            if sys.stderr.isatty():
                print(f"Comparing {number} of {len(targets)}…", end="\r", file=sys.stderr)
            results.append(comparer.compare(entries[number], path, keep))
        if sys.stderr.isatty():
            print("\x1b[K", end="", file=sys.stderr)
        return reduce(comparer.source.envelope, results, options), narratives


def _entry(file_id: str, path: Path) -> Entry:
    version = ""
    with suppress(OSError):  # reading it will say why
        version = version_of(path)
    name, folder = (it.encode(errors="replace").decode() for it in (path.name, path.parent.as_posix()))
    return Entry(file_id, name, "source" if file_id == "s1" else "target", f"local:{folder}", version)


def _write_artifacts(report: Report, narratives: dict[str, Narrative], arguments: argparse.Namespace) -> str | None:
    inputs = {path.resolve() for path in (arguments.source, *arguments.targets)}
    if clashes := [it.name for it in report.artifacts if (arguments.out / it.name).resolve() in inputs]:
        return f"The export {clashes[0]} would overwrite one of the files compared. Give another folder."
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
        for artifact in report.artifacts:
            (arguments.out / artifact.name).write_bytes(artifacts.content_of(artifact, report, narratives.__getitem__))
    except OSError as error:
        return f"The exports cannot be written under {arguments.out}: {error.strerror}."
    return None


def _refuse(message: str) -> int:
    print(f"a11y-studio: {message}", file=sys.stderr)
    return CANNOT_TELL


def _listing(metavar: str) -> dict[str, Any]:
    return {"type": split_names, "action": "extend", "default": [], "metavar": metavar}


def _assignment(text: str) -> tuple[str, str]:
    name, _, value = map(str.strip, text.partition("="))
    if not name or not value:
        raise argparse.ArgumentTypeError("give two names with = between them")
    return name, value


def _tolerance(text: str) -> str:
    try:
        Tolerance.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return text
