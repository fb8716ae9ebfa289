"""The pre-commit hook and --changed-since on one edited page among 4,000 templates, beside that page alone.

uv run python -m benchmarks.hook FOLDER PAGE

It works on a copy of the folder, in which the templates beside PAGE are repeated until there are that many.
"""

import argparse
import itertools
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from audits.engine.pipeline.discovery import find_auditable
from benchmarks.measure import STUDIO, Measurement, measure, median_cpu, verdict, with_cache

TEMPLATES = 4000
RUNS = 3
TARGET = 1.5
NOTES = "notes.txt"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("page", help="relative to the folder. No other file may use it")
    arguments = parser.parse_args()
    page = arguments.page
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "repository")
        _make_repository(arguments.folder, root, page)

        def after_editing(path: str, *words: str) -> Measurement:
            with (root / path).open("a") as file:
                file.write("\n")
            command = [*STUDIO, "audit", *words, "--format", "json"]
            return measure(command, root, env=with_cache(Path(scratch, "cache")))

        first = after_editing(page, "--changed", page)
        ways = {"alone": [page], "the hook": ["--changed", page], "--changed-since": ["--changed-since", "HEAD"]}
        rounds = [{name: after_editing(page, *words) for name, words in ways.items()} for _ in range(RUNS)]
        no_template = after_editing(NOTES, "--changed", NOTES)

    alone, expected = median_cpu(it["alone"] for it in rounds), _findings(rounds[0]["alone"])
    print(f"The page alone takes {alone:.1f} s of CPU. The first hook, with no index yet, {first.cpu_seconds:.1f} s.")
    results = []
    for name in list(ways)[1:]:
        seconds = median_cpu(it[name] for it in rounds)
        is_same = all(_findings(it[name]) == expected for it in rounds)
        figure = f"{seconds:.1f} s, {seconds / alone:.2f}×; the findings {'are the same' if is_same else 'DIFFER'}"
        results.append(verdict(name, figure, is_same and seconds <= TARGET * alone))
    is_met = not _findings(no_template) and no_template.cpu_seconds <= TARGET * alone
    results.append(verdict("a commit with no template", f"{no_template.cpu_seconds:.1f} s", is_met))
    return not all(results)


def _make_repository(folder: Path, root: Path, page: str) -> None:
    shutil.copytree(folder, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    beside = sorted((root / page).parent.glob(f"*{Path(page).suffix}"))
    for number, file in zip(range(TEMPLATES - len(find_auditable(root, [root]))), itertools.cycle(beside)):
        copy = file.parent.with_name(f"{file.parent.name}{number // len(beside)}") / file.name
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(file, copy)
    git = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org", "-c", "gc.auto=0"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *words], cwd=root, check=True)


def _findings(run: Measurement) -> dict[str, list[str]]:
    return {it["path"]: [found["fingerprint"] for found in it["violations"]] for it in run.json["files"]}


if __name__ == "__main__":
    sys.exit(main())
