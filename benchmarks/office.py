"""1,000 Office files, beside one process that only unzips them and parses their XML; and a 200,000-row workbook.

uv run python -m benchmarks.office [FOLDER]

With a folder, its Office files are repeated up to 1,000 in place of the generated ones.
"""

import shutil
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.measure import STUDIO, measure, median_of, verdict
from benchmarks.office_samples import FAULTS, write_files, write_long_workbook

COUNT, DIFFERENT, ROWS = 1000, 60, 200_000
SPEED_TARGET, MEMORY_TARGET = 5, 500
AUDIT = [*STUDIO, "audit", ".", "--no-cache", "--profile", "strict", "--format", "json"]
JUST_PARSING = """
import pathlib, zipfile, lxml.etree
for file in pathlib.Path().iterdir():
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            if name.endswith((".xml", ".rels")):
                lxml.etree.fromstring(archive.read(name))
"""


def main(given: list[str]) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        samples, many, long = (Path(scratch, name) for name in ("samples", "many", "long"))
        for folder in (samples, many, long):
            folder.mkdir()
        sources = [it for folder in given for it in sorted(Path(folder).rglob("*")) if it.suffix in FAULTS]
        for number, source in zip(range(COUNT), cycle(sources or write_files(samples, DIFFERENT))):
            shutil.copyfile(source, many / f"{number}{source.suffix}")
        peer = median_of(3, [sys.executable, "-c", JUST_PARSING], many)
        ours = median_of(3, AUDIT, many)
        write_long_workbook(long / "loans.xlsx", ROWS)
        workbook = measure(AUDIT, long, watch_memory=True)

    def rules(file: dict) -> set[str]:
        return {it["ruleId"] for it in file["violations"]}

    audited = [it for it in ours.json["files"] if it["status"] == "audited"]
    right = sum(bool(sources) or FAULTS[Path(it["path"]).suffix] in rules(it) for it in audited)
    ratio = ours.seconds / peer.seconds
    read_to_the_end = "XLSX-E005" in rules(workbook.json["files"][0])
    results = [
        verdict(
            "files", f"{right:,} of {COUNT:,} audited{'' if sources else ', with their fault found'}", right == COUNT
        ),
        verdict(
            "speed", f"{ours.seconds:.1f} s against {peer.seconds:.1f} s, {ratio:.1f}× as long", ratio <= SPEED_TARGET
        ),
        verdict(
            "workbook",
            f"{workbook.peak_mebibytes:.0f} MiB and {workbook.seconds:.1f} s for {ROWS:,} rows",
            read_to_the_end and 0 < workbook.peak_mebibytes < MEMORY_TARGET,
        ),
    ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
