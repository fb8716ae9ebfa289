"""Large tables, against datacompy on polars and `qsv diff`: `python -m benchmarks.tables [--ten-million]`.

The peers are installed into the folder, with uv and with micromamba.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import STUDIO, verdict
from benchmarks.table_samples import FORMS, write_form, write_tables

MILLION = 1_000_000
OPTIONS = ["--key", "id", "--format", "json", "--list-rows", "1000000"]
PEER_PACKAGES = ["datacompy==1.1.0", "polars==1.44.2", "fastexcel"]
PEER_PROGRAM = """
import sys, datacompy, polars
tables = ((polars.read_csv if name.endswith("csv") else polars.read_excel)(name) for name in sys.argv[1:])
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
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--forms", nargs="*", choices=FORMS, default=list(FORMS), help="the harder cases to time too")
    parser.add_argument("--ten-million", action="store_true", help="also compare 10,000,000 rows; takes minutes")
    arguments = parser.parse_args()
    python, qsv = installed_peer(arguments.folder / "peer"), installed_qsv(arguments.folder / "qsv")

    def timed(folder: Path, files: list[str], runs: int, peers: bool = True) -> dict[str, Usage]:
        commands = {"datacompy": ([python, "-c", PEER_PROGRAM, *files], 0)} if peers else {}
        commands |= {"qsv": ([qsv, "diff", "--key", "0", *files], 0)} if peers and files[0].endswith("csv") else {}
        commands["ours"] = [*STUDIO, "compare", *files, *OPTIONS], 1
        # In turns, so that a busy moment costs all alike.
        turns = [[used(command, folder, status) for command, status in commands.values()] for _ in range(runs)]
        medians = {
            name: Usage(*(sorted(it)[runs // 2] for it in zip(*usages, strict=True)))
            for name, usages in zip(commands, zip(*turns, strict=True), strict=True)
        }
        print(f"{' and '.join(files)}, median of {runs}:", *(f"{name} {it}." for name, it in medians.items()))
        return medians

    small = made_tables(arguments, MILLION)
    found = timed(small, ["source.csv", "target.csv"], arguments.runs)
    seconds, cpu, memory = (ours / theirs for ours, theirs in zip(found["ours"], found["datacompy"], strict=True))
    met = [
        check_exact(small),
        verdict("at most 0.7× datacompy's time", f"{seconds:.2f}×, and {cpu:.2f}× its CPU", seconds <= 0.7),
        verdict("at most 40% of its memory", f"{memory:.0%}", memory <= 0.4),
    ]
    for form in arguments.forms:
        folder = made_tables(arguments, FORMS[form])
        with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts at its parent's
            files = pool.submit(write_form, folder, form).result()
        # The peers take another spelling for another value, so they have no right answer to time.
        timed(folder, files, min(arguments.runs, 3), peers=form != "respelled")
        met.append(check_exact(folder))
    if arguments.ten_million:
        large = made_tables(arguments, 10 * MILLION)
        usage = timed(large, ["source.csv", "target.csv"], 1, peers=False)["ours"]
        growth = usage.seconds / found["ours"].seconds
        met += [
            verdict("10,000,000 rows under 2 GiB", str(usage), usage.mebibytes < 2048),
            verdict("in at most 12× the time", f"{growth:.1f}×", growth <= 12),
            check_exact(large),
        ]
    return not all(met)


def installed_qsv(folder: Path) -> str:
    program = shutil.which("qsv") or str(folder / "bin" / "qsv")
    if not Path(program).exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", "qsv"], check=True)
    return program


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
    """All are single processes, so the kernel's own peak serves, which no sampling can miss."""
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
