"""200 small components, with and without the probes, beside @axe-core/playwright.

uv run python -m benchmarks.components
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.axe_peer import measure_peer
from benchmarks.measure import STUDIO, measure, median_of, verdict
from benchmarks.samples import write_components

COUNT = 200
SPEED_TARGET = 20
MEMORY_TARGET = 1.5 * 1024
AUDIT = [*STUDIO, "audit", ".", "--no-cache", "--format", "json"]


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        faulty = write_components(folder, COUNT)
        ours = {"speed": median_of(3, AUDIT, folder), "speed with --quick": median_of(3, [*AUDIT, "--quick"], folder)}
        memory = measure(AUDIT, folder, watch_memory=True).peak_mebibytes
        peer = measure_peer(folder)

    flagged = {file["path"] for file in ours["speed"].json["files"] if file["violations"]}
    found = f"{len(flagged)} of {len(faulty)} files, the peer {len(faulty & set(peer.json))}"
    results = [
        verdict("faults", found, flagged == faulty),
        verdict("memory", f"{memory:.0f} MiB with the browser", memory < MEMORY_TARGET),
    ]
    for name, run in ours.items():
        ratio = peer.seconds / run.seconds
        figure = f"{run.seconds:.1f} s against {peer.seconds:.1f} s, {ratio:.1f}×"
        results.append(verdict(name, figure, ratio >= SPEED_TARGET))
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
