"""What a command costs before it has much to do: one small template, cold and cached, and two tiny tables.

uv run python -m benchmarks.startup FOLDER TEMPLATE SOURCE TARGET --before OTHER/.venv/bin/a11y-studio
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import STUDIO, measure, median_cpu, verdict, with_cache

RUNS = 5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for name in ("template", "source", "target"):
        parser.add_argument(name, help="relative to the folder")
    parser.add_argument("--before", required=True, help="the a11y-studio command of the version to compare with")
    arguments = parser.parse_args()
    cases = {
        "cold": (["audit", arguments.template, "--no-cache"], 2),
        "cached": (["audit", arguments.template], 3),
        "compare": (["compare", arguments.source, arguments.target], 2),
    }
    results = []
    for name, (words, target) in cases.items():
        with tempfile.TemporaryDirectory() as scratch:
            versions = [(STUDIO, Path(scratch, "now")), ([arguments.before], Path(scratch, "before"))]
            # In turns, so that both meet the same machine. The first round fills the caches.
            rounds = [
                [measure([*command, *words], arguments.folder, env=with_cache(cache)) for command, cache in versions]
                for _ in range(RUNS + 1)
            ]
        now, before = (median_cpu(runs[1:]) for runs in zip(*rounds, strict=True))
        is_steady = all(runs[0].output and runs[0].output == rounds[0][0].output for runs in rounds)
        figure = f"{now:.2f} s of CPU against {before:.2f} s, {before / now:.1f}× faster"
        results.append(verdict(name, figure, is_steady and before / now >= target))
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
