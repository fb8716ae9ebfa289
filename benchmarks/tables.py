"""Two large CSV files, against datacompy on polars: `python -m benchmarks.tables [--ten-million]`.

The peer is installed with uv into the folder.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import STUDIO, verdict
from benchmarks.table_samples import write_tables

MILLION = 1_000_000
RUNS = 5
OURS = [*STUDIO, "compare", "source.csv", "target.csv", "--key", "id", "--format", "json", "--list-rows", "1000000"]
PEER_PACKAGES = ["datacompy==1.1.0", "polars==1.44.2"]
PEER_PROGRAM = """
import datacompy, polars
tables = (polars.read_csv(name) for name in ("source.csv", "target.csv"))
print(datacompy.PolarsCompare(*tables, join_columns="id").report())
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s of CPU), {self.mebibytes:,.0f} MiB"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "a11y-studio-benchmark-tables"))
    parser.add_argument("--ten-million", action="store_true", help="also compare 10,000,000 rows; takes minutes")
    arguments = parser.parse_args()
    peer = [installed_peer(arguments.folder / "peer"), "-c", PEER_PROGRAM]
    small = made_tables(arguments, MILLION)
    # In turns, so that a busy moment costs both alike.
    runs = [(used(peer, small, exit_status=0), used(OURS, small, exit_status=1)) for _ in range(RUNS)]
    theirs, ours = (
        Usage(*(sorted(it)[RUNS // 2] for it in zip(*side, strict=True))) for side in zip(*runs, strict=True)
    )
    print(f"Medians of {RUNS}. Ours: {ours}. datacompy: {theirs}.")
    met = [
        check_exact(small),
        verdict("no slower than datacompy", f"{ours.seconds / theirs.seconds:.2f}×", ours.seconds <= theirs.seconds),
        verdict("at most 60% of its memory", f"{(share := ours.mebibytes / theirs.mebibytes):.0%}", share <= 0.6),
    ]
    if arguments.ten_million:
        large = made_tables(arguments, 10 * MILLION)
        usage = used(OURS, large, exit_status=1)
        met += [
            verdict("10,000,000 rows under 2 GiB", str(usage), usage.mebibytes < 2048),
            verdict(
                "in at most 12× the time", f"{usage.seconds / ours.seconds:.1f}×", usage.seconds <= 12 * ours.seconds
            ),
            check_exact(large),
        ]
    return not all(met)


def installed_peer(folder: Path) -> str:
    python = str(folder / "bin" / "python")
    subprocess.run(["uv", "venv", "--quiet", "--allow-existing", "--python", sys.executable, folder], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--compile-bytecode", "-p", python, *PEER_PACKAGES], check=True)
    return python


def made_tables(arguments: argparse.Namespace, rows: int) -> Path:
    folder = arguments.folder / str(rows)
    if not (folder / "truth.json").exists():
        write_tables(folder, rows)
    return folder


def used(command: list[str], folder: Path, exit_status: int) -> Usage:
    """Both are single processes, so the kernel's own peak serves, which no sampling can miss."""
    with (folder / "output").open("wb") as output:
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=output) as process:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
    if os.waitstatus_to_exitcode(status) != exit_status:
        sys.exit(f"{command[0]} ended with status {os.waitstatus_to_exitcode(status)}.")
    return Usage(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def check_exact(folder: Path) -> bool:
    """Every row and every cell of the last report, not only the counts."""
    truth = json.loads((folder / "truth.json").read_text())
    comparison = json.loads((folder / "output").read_text())["targets"][0]["comparison"]
    found: dict[str, dict[str, list[str]]] = {"added": {}, "removed": {}, "changed": {}}
    for row in comparison["tables"][0]["changes"]:
        found[row["change"]][row["values"][0]] = [text for cell in row["cells"] for text in cell.values()]
    exact = found["changed"] == truth["changed"] and all(
        set(found[it]) == set(truth[it]) and comparison["rows"][it] == len(truth[it]) for it in found
    )
    counts = ", ".join(f"{comparison['rows'][it]:,} {it}" for it in found)
    return verdict(f"exact on {truth['rows']:,} rows", counts, exact)


if __name__ == "__main__":
    sys.exit(main())
