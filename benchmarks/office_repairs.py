"""Makes every repair that Office files are offered, and has LibreOffice open and recalculate the results.

Needs `soffice`.

uv run python -m benchmarks.office_repairs [FOLDER]
"""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import openpyxl
import pypdfium2

from benchmarks.measure import STUDIO, measure, verdict
from benchmarks.office import AUDIT
from benchmarks.office_samples import FAULTS, write_files

GENERATED = 12
ANSWERS = {"DOCX-T001": "en-GB", "XLSX-T003": "en-GB", "PPTX-T004": "en-GB", "DOCX-X001": "1", "DOCX-E003": "1"}
ANSWERS |= dict.fromkeys(("DOCX-E002", "XLSX-E002", "PPTX-E004"), "row-1")
ANSWERS |= dict.fromkeys(("DOCX-E005", "XLSX-E004", "PPTX-W003"), "split")
MOST_AUDITS_PER_FIX = 3
# LibreOffice otherwise trusts the results that are stored in a workbook.
ALWAYS_RECALCULATE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode"><value>0</value></prop></item>
</oor:items>"""


def mendable(folder: Path) -> list[dict]:
    files = measure(AUDIT, folder).json["files"]
    return [it for file in files for it in file["violations"] if it["fix"] in ("safe", "review", "input")]


def answer(finding: dict, number: int) -> str:
    is_decoration = finding["ruleId"] in ("XLSX-E001", "PPTX-E001") and number % 3 == 0
    return "" if is_decoration else ANSWERS.get(finding["ruleId"], f"Bob's R&D {number}")


def cpu_seconds(command: list[str], folder: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    measure(command, folder)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def converted(folder: Path, pattern: str, kind: str, profile: Path) -> list[Path]:
    """What LibreOffice makes of each file that it can open."""
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user/registrymodifications.xcu").write_text(ALWAYS_RECALCULATE)
    names, output = [it.name for it in folder.glob(pattern)], folder.with_name(f"{folder.name}-{kind}")
    if names:
        command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", kind]
        subprocess.run([*command, "--outdir", output, *names], cwd=folder, capture_output=True, check=True)
    return sorted(output.glob("*"))


def pages(folder: Path, profile: Path) -> dict[str, int]:
    return {it.stem: len(pypdfium2.PdfDocument(it)) for it in converted(folder, "*", "pdf", profile)}


def results(folder: Path, profile: Path) -> dict[tuple[str, int, str], object]:
    """What each formula gives, by its workbook, its sheet's position and its cell."""
    found = {}
    for file in converted(folder, "*.xlsx", "xlsx", profile):
        formulas, values = (openpyxl.load_workbook(file, read_only=True, data_only=it) for it in (False, True))
        for number, sheets in enumerate(zip(formulas.worksheets, values.worksheets, strict=True)):
            for rows in zip(*(it.iter_rows() for it in sheets), strict=True):
                for cell, result in zip(*rows, strict=True):
                    if cell.data_type == "f" and "HYPERLINK(" not in str(cell.value):  # its words may be fixed
                        found[file.stem, number, cell.coordinate] = result.value
    return found


def main(given: list[str]) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        before, after, answers = Path(scratch, "before"), Path(scratch, "after"), Path(scratch, "answers.json")
        before.mkdir()
        sources = [it for folder in given for it in sorted(Path(folder).rglob("*")) if it.suffix in FAULTS]
        for number, source in enumerate(sources):
            shutil.copyfile(source, before / f"{number}-{source.name}")
        if not sources:
            write_files(before, GENERATED)
        names = {it.stem for it in before.iterdir()}
        shutil.copytree(before, after)
        offered = mendable(after)
        cost = cpu_seconds([*STUDIO, "fix", ".", "--all", "--no-cache"], after) / cpu_seconds(AUDIT, after)
        asked = enumerate(it for it in offered if it["fix"] == "input")
        answers.write_text(json.dumps({it["fingerprint"]: answer(it, number) for number, it in asked}))
        measure([*STUDIO, "fix", ".", "--write", "--all", "--answers", str(answers)], after)
        left = Counter(it["ruleId"] for it in mendable(after))
        old, new = (pages(folder, Path(scratch, "profile")) for folder in (before, after))
        was, now = (results(folder, Path(scratch, "profile")) for folder in (before, after))

    moved = Counter(cell[0] for cell, value in was.items() if cell not in now or now[cell] != value)
    differing = sorted(name for name in new if new[name] != old.get(name))
    verdicts = [
        verdict("repairs", f"{len(offered) - left.total()} of {len(offered)} made; left: {dict(left)}", not left),
        verdict(
            "LibreOffice",
            f"opens {len(new)} of {len(names)} repaired files, {len(old)} before",
            bool(old) and old.keys() <= new.keys(),
        ),
        verdict("formulas", f"{moved.total()} of {len(was)} give another result: {dict(moved)}", not moved),
        verdict("cost", f"fixing takes {cost:.1f} times the CPU time of auditing", cost <= MOST_AUDITS_PER_FIX),
    ]
    print(f"       another number of pages: {', '.join(differing) or 'none'}")
    print(f"       not opened: {', '.join(sorted(names - new.keys())) or 'none'}")
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
