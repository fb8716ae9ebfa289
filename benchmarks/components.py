"""200 small components, beside @axe-core/playwright with a fresh page for each. Needs Node.

uv run python -m benchmarks.components
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from audits.engine.browser.locate import launch_options
from benchmarks.measure import STUDIO, measure, median_of, verdict
from benchmarks.samples import write_components

COUNT = 200
SPEED_TARGET = 10
MEMORY_TARGET = 1.5 * 1024


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        peer_folder = Path(shutil.copytree(Path(__file__).with_name("peer"), Path(scratch, "peer")))
        subprocess.run(["npm", "install", "--silent"], cwd=peer_folder, check=True)
        folder = Path(scratch, "components")
        folder.mkdir()
        faulty = write_components(folder, COUNT)

        command = [*STUDIO, "audit", ".", "--no-cache", "--format", "json"]
        ours = median_of(3, command, folder)
        memory = measure(command, folder, watch_memory=True).peak_mebibytes
        peer = measure(["node", "axe.js", launch_options()["executable_path"], str(folder)], peer_folder)

    flagged = {file["path"] for file in ours.json["files"] if file["violations"]}
    ratio = peer.seconds / ours.seconds
    results = [
        verdict(
            "faults",
            f"{len(flagged)} of {len(faulty)} files, the peer {len(faulty & set(peer.json))}",
            flagged == faulty,
        ),
        verdict("speed", f"{ours.seconds:.1f} s against {peer.seconds:.1f} s, {ratio:.1f}×", ratio >= SPEED_TARGET),
        verdict("memory", f"{memory:.0f} MiB with the browser", memory < MEMORY_TARGET),
    ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
