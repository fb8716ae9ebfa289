"""Fixing a folder, beside auditing it. Every file has a fault that can be fixed.

uv run python -m benchmarks.fixes
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.components import AUDIT
from benchmarks.measure import STUDIO, measure, median_of, verdict
from benchmarks.samples import COMPONENTS

COUNT = 200
COST_TARGET = 3
FAULTS = [
    '<label>Code</label><input name="code">',
    '<p style="color: #aaa; background: #fff">Subject to weather.</p>',
    '<span onclick="book()">Book</span>',
    '<a href="/more" tabindex="2">Other sailings</a>',
    '<button type="button" aria-lable="Close">×</button>',
]


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for number in range(COUNT):
            component, fault = COMPONENTS[number % len(COMPONENTS)], FAULTS[number % len(FAULTS)]
            if "<style>" in component and "onclick" in fault:  # beside a stylesheet, this fix waits for a "yes"
                fault = FAULTS[0]
            source = component.format(n=number, fault=fault)
            (folder / f"component-{number}.html").write_text(source, "utf-8")
        audit = median_of(3, AUDIT, folder)
        fix = measure([*STUDIO, "fix", ".", "--all", "--write", "--no-cache"], folder)
        before, after = (
            sum(len(it["violations"]) for it in run.json["files"]) for run in (audit, measure(AUDIT, folder))
        )

    ratio = fix.seconds / audit.seconds
    results = [
        verdict("findings", f"{before} before, {after} after", before >= COUNT and not after),
        verdict("cost", f"{fix.seconds:.1f} s against {audit.seconds:.1f} s, {ratio:.1f}×", ratio <= COST_TARGET),
    ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
