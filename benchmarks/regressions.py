"""Seeds regressions and harmless edits into real apps, and counts those that we and the ESLint plugins report.

    uv run python -m benchmarks.regressions [--seed N] [--edits N] [--kinds K...] [--out DIR] APP...

Each APP is a folder with a React, Vue, Angular or Blazor app. It is copied, and none of it runs. Needs Node.
Edits in different files share an audit. We get credit for a new or graver finding of a fitting rule at the element; a
question does not count. The peer gets credit for any new message in the file.

An edit to an element that already has the fault, such as a focus ring removed where the app's reset leaves none, is no
regression. It is listed, and not counted.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measure import STUDIO, measure, verdict
from benchmarks.regression_edits import FAINT_TEXT, REGRESSIONS, Edit, harmless
from benchmarks.regression_sources import App

KINDS = ("native", "own", "library", "style")
TARGET = 0.85
PEER_TARGET = 2


class Outcome(NamedTuple):
    kind: str
    is_reported: bool
    is_linted: bool


class State(NamedTuple):
    findings: dict[tuple[str, str], tuple[str, dict[str, Any]]]  # by fingerprint and severity: path and finding
    messages: dict[str, list[str]]  # the peer's, by path


def files_of(edits: Iterable[Edit]) -> set[str]:
    return {it.path for edit in edits for it in (*edit.changes, *edit.shown_by)}


def drawn(edits: Iterable[Edit], count: int, taken: set[str], chance: random.Random) -> list[Edit]:
    """One of each name in turn, and never two in a file."""
    by_name = defaultdict(list)
    for edit in edits:
        by_name[edit.name].append(edit)
    queues = [chance.sample(it, len(it)) for it in chance.sample(list(by_name.values()), len(by_name))]
    chosen: list[Edit] = []
    while len(chosen) < count and any(queues):
        queue = queues.pop(0)
        while queue and files_of(queue[-1:]) & taken:
            queue.pop()
        if queue:
            chosen.append(queue.pop())
            taken |= files_of(chosen[-1:])
            queues.append(queue)
    return chosen


def rounds_of(app: App, count: int, kinds: list[str], chance: random.Random) -> list[list[Edit]]:
    """An edit to a component or a variable would get others the credit, so those have an audit of their own."""
    possible = [edit for find in REGRESSIONS for edit in find(app) if edit.kind in kinds]
    taken: set[str] = set()
    local = [
        edit
        for kind in KINDS
        for edit in drawn((it for it in possible if it.kind == kind and not it.is_shared), count, taken, chance)
    ]
    shared = drawn((it for it in possible if it.is_shared), count, set(), chance)
    beside = (it for it in harmless(app) if it.shown_by[0].path in taken)
    return [it for it in (local, shared, drawn(beside, 2 * count, set(), chance)) if it]


def write(app: App, edits: list[Edit], copy: Path) -> None:
    """Lines keep their numbers, except after a harmless edit that adds some."""
    texts = dict(app.texts)
    for path, start, end, text in sorted((it for edit in edits for it in edit.changes), reverse=True):
        padding = "\n" * (texts[path].count("\n", start, end) - text.count("\n"))
        texts[path] = texts[path][:start] + text + padding + texts[path][end:]
    for path, text in texts.items():
        (copy / path).write_bytes(text.encode())


def examine(copy: Path, edits: list[Edit], peer: Path, report: Path) -> State:
    paths = sorted(it for it in files_of(edits) if not it.endswith((".css", ".scss", ".less")))
    audit = measure([*STUDIO, "audit", *paths, "--fetch-styles", "--show-dropped", "--format", "json"], copy)
    report.write_text(audit.output)
    found = ((file["path"], it) for file in audit.json["files"] for it in file["violations"])
    findings = {(it["fingerprint"], it["severity"]): (path, it) for path, it in found}
    return State(findings, measure(["node", "eslint.js", str(copy), *paths], peer).json)


def reports(app: App, edit: Edit, path: str, finding: dict[str, Any]) -> bool:
    if edit.kind == "harmless":
        return path in files_of([edit])
    places = [(path, finding["line"]), *((it["path"], it["line"]) for it in finding["components"])]
    spans = [(it.path, app.line_of(it.path, it.start), app.line_of(it.path, it.end)) for it in edit.shown_by]
    spans += [(it.path, 1, app.line_of(it.path, it.end)) for it in edit.changes if edit.is_shared]
    is_there = any(at == own and first <= line <= last for at, line in places for own, first, last in spans)
    return is_there and any(re.search(edit.rules, it) for it in (finding["ruleId"], *finding["aliases"]))


def was_faulty(app: App, edit: Edit, before: State) -> bool:
    """Wherever the edit shows. Text that fails narrowly can still get worse."""
    found = [
        (path, it) for path, it in before.findings.values() if it["severity"] == "critical" or edit.rules != FAINT_TEXT
    ]
    places = [edit._replace(shown_by=[it], is_shared=False) for it in edit.shown_by]
    has_fault = (any(reports(app, place, *it) for it in found) for place in places)
    return edit.kind != "harmless" and (all if edit.kind == "style" or edit.is_shared else any)(has_fault)


def outcomes_in(folder: Path, options: argparse.Namespace, scratch: Path) -> list[Outcome]:
    ignored = shutil.ignore_patterns(".git", "node_modules")
    copy = shutil.copytree(folder, scratch / "apps" / folder.name, ignore=ignored, dirs_exist_ok=True)
    app, peer = App(copy), scratch / "peer"
    rounds = rounds_of(app, options.edits, options.kinds, random.Random(options.seed))
    if not rounds:
        print(f"{folder.name}: no edit of these kinds can be made")
        return []
    before = examine(copy, [it for edits in rounds for it in edits], peer, scratch / f"{folder.name}-0.json")
    outcomes = []
    for number, edits in enumerate(rounds, 1):
        write(app, edits, copy)
        after = examine(copy, edits, peer, scratch / f"{folder.name}-{number}.json")
        new = [it for key, it in after.findings.items() if key not in before.findings]
        for edit in edits:
            path, start, *_ = edit.changes[0]
            where = f"{edit.name} ({edit.kind}), {folder.name}/{path}:{app.line_of(path, start)}"
            is_reported = any(reports(app, edit, *it) for it in new)
            if was_faulty(app, edit, before):
                print(f"  already faulty{', reported again' * is_reported}: {where}")
                continue
            paths = files_of([edit]) & after.messages.keys()
            is_linted = any(Counter(after.messages[it]) - Counter(before.messages[it]) for it in paths)
            outcomes.append(Outcome(edit.kind, is_reported, is_linted))
            if is_reported == (edit.kind == "harmless"):
                print(f"  {'reported' if edit.kind == 'harmless' else 'missed'}: {where}")
    print(f"{folder.name}: {tally([it for it in outcomes if it.kind != 'harmless'])}", flush=True)
    return outcomes


def tally(outcomes: list[Outcome]) -> str:
    return (
        f"{sum(it.is_reported for it in outcomes)} of {len(outcomes)}, the peer {sum(it.is_linted for it in outcomes)}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("apps", nargs="+", type=Path, metavar="APP")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--edits", type=int, default=6, help="of each kind, in each app")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--out", type=Path, help="keeps the reports, and the peer for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (options.out or Path(temporary)).resolve()
        peer = shutil.copytree(Path(__file__).with_name("peer"), scratch / "peer", dirs_exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=peer, check=True)
        outcomes = [it for folder in options.apps for it in outcomes_in(folder.resolve(), options, scratch)]

    for kind in KINDS:
        print(f"{kind}: {tally([it for it in outcomes if it.kind == kind])}")
    seeded, sound = ([it for it in outcomes if (it.kind == "harmless") == wanted] for wanted in (False, True))
    ours, theirs = sum(it.is_reported for it in seeded), sum(it.is_linted for it in seeded)
    results = [
        verdict("regressions", tally(seeded), ours >= TARGET * len(seeded) > 0),
        verdict("against the peer", f"{ours} to {theirs}", ours >= PEER_TARGET * theirs),
        verdict("harmless edits", tally(sound), not any(it.is_reported for it in sound)),
    ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
