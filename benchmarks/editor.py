"""A diagnostic after an edit, against a cold audit of that file: python -m benchmarks.editor [FOLDER FILE]"""

import asyncio
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import STUDIO, median_of, verdict
from benchmarks.template_samples import write_templates
from tests.support.editor import Editor, in_editor

EDITS = 9
TARGET = 5


def seconds_after_an_edit(root: Path, path: str) -> float:
    text = (root / path).read_text("utf-8")

    async def work(editor: Editor) -> float:
        times = []
        for number in range(EDITS + 1):
            started = time.perf_counter()
            editor.type(path, "\n" * number + text)
            await editor.diagnostics(path)
            times.append(time.perf_counter() - started)
            await asyncio.sleep(0.2)
        return statistics.median(times[1:])

    return in_editor(root, work, "--no-cache")


def compare(name: str, root: Path, path: str) -> bool:
    cold = median_of(3, [*STUDIO, "audit", "--no-cache", path], root).seconds
    warm = seconds_after_an_edit(root, path)
    return verdict(name, f"{warm * 1000:.0f} ms against {cold:.2f} s: {cold / warm:.1f}×", cold >= TARGET * warm)


def main() -> bool:
    if len(sys.argv) == 3:
        return compare(sys.argv[2], Path(sys.argv[1]).resolve(), sys.argv[2])
    results = []
    for count in (7, 4000):
        with TemporaryDirectory() as folder:
            root = Path(folder).resolve()
            write_templates(root, count)
            for ending in (".vue", ".cshtml"):
                path = max(root.rglob(f"*{ending}")).relative_to(root).as_posix()
                results.append(compare(f"{ending} among {count:,} templates", root, path))
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
