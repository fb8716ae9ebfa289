"""A real app's first audit and a repeat after one edit, beside another version and @axe-core/playwright.

uv run python -m benchmarks.real_app FOLDER [PATH...] [--quick] [--edit FILE] [--before OTHER/bin/a11y-studio] [--peer]

It works on a copy of the folder.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from audits.engine.config import load_config
from audits.engine.markup.dialects import choose_dialect
from audits.engine.markup.staging import scenes_of
from audits.engine.workspace import ProjectFiles, Workspace
from benchmarks.axe_peer import measure_peer
from benchmarks.measure import STUDIO, Measurement, measure, verdict, with_cache

REPEAT_TARGET = 10
PEER_TARGET = 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("paths", nargs="*", default=["."], help="relative to the folder")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--edit", help="a file to add a line to before the repeat")
    parser.add_argument("--before", help="the a11y-studio command of the version to compare with")
    parser.add_argument("--cost", type=float, default=2, help="the target, in times its CPU: 0.2 is 5× faster")
    parser.add_argument("--same", action="store_true", help="that version must report the same")
    parser.add_argument("--peer", action="store_true", help="for a site of server templates. Needs Node")
    arguments = parser.parse_args()
    audit = ["audit", *arguments.paths, "--format", "json", *["--quick"] * arguments.quick]
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        root, cached = Path(scratch, "app"), with_cache(Path(scratch, "cache"))
        shutil.copytree(arguments.folder, root, symlinks=True)
        first = measure([*STUDIO, *audit], root, env=cached)
        print(f"The first audit: {_cost(first)}")
        if arguments.before:
            before = measure([arguments.before, *audit, "--no-cache"], root)
            ratio = first.cpu_seconds / before.cpu_seconds
            figure = f"{ratio:.2f}× that of before: {_cost(before)}"
            results.append(verdict(f"at most {arguments.cost:g}× the cost", figure, ratio <= arguments.cost))
            if arguments.same:
                results.append(verdict("report", "the same as before", before.json["files"] == first.json["files"]))
        if arguments.peer:
            pages = _render(root, [it["path"] for it in first.json["files"] if it["status"] != "failed"])
            peer = measure_peer(pages).cpu_seconds
            figure = f"{peer:.1f} s for one rendering of each file, {peer / first.cpu_seconds:.1f}× ours"
            results.append(verdict("peer", figure, peer >= PEER_TARGET * first.cpu_seconds))
        if arguments.edit:
            with (root / arguments.edit).open("a") as file:
                file.write("\n")
            repeat = measure([*STUDIO, *audit], root, env=cached)
            ratio, is_same = first.cpu_seconds / repeat.cpu_seconds, _findings(repeat) == _findings(first)
            figure = f"{repeat.cpu_seconds:.1f} s, {ratio:.1f}× faster; findings {'the same' if is_same else 'DIFFER'}"
            results.append(verdict("repeat", figure, is_same and ratio >= REPEAT_TARGET))
    return not all(results)


def _cost(run: Measurement) -> str:
    files = len(run.json["files"])
    return f"{run.cpu_seconds:.1f} s of CPU for {files} files, {run.cpu_seconds / files:.2f} s each"


def _findings(run: Measurement) -> list[object]:
    return [(it["violations"], it["needsReview"]) for it in run.json["files"]]


def _render(root: Path, paths: list[str]) -> Path:
    """Writes the first variant of each file, with its layout and its styles, as a page for the peer."""
    workspace, pages = Workspace(root), root.with_name("pages")
    pages.mkdir()
    for number, path in enumerate(paths):
        project = ProjectFiles(workspace)
        if project.source(path) is None:  # an empty template renders nothing
            continue
        dialect = choose_dialect(path, project, None)
        template = dialect.read(project.required_source(path), project)
        if scene := next(scenes_of(path, template, dialect, load_config(workspace), project), None):
            styles = "".join(
                f'<link rel="stylesheet" href="{root.as_uri()}{url}">' if url else f"<style>{text}</style>"
                for url, _, text in scene.sheets
            )
            (pages / f"{number}.html").write_text(scene.variant.text + styles)
    return pages


if __name__ == "__main__":
    sys.exit(main())
