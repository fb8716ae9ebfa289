"""Makes every repair that Office files are offered, and has LibreOffice open the results. Needs `soffice`.

uv run python -m benchmarks.office_repairs [FOLDER]
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pypdfium2

from benchmarks.measure import STUDIO, measure, verdict
from benchmarks.office import AUDIT
from benchmarks.office_samples import FAULTS, write_files

GENERATED = 12
ANSWERS = {"DOCX-T001": "en-GB", "XLSX-T003": "en-GB", "PPTX-T004": "en-GB", "DOCX-X001": "1"}


def mendable(folder: Path) -> list[dict]:
    files = measure(AUDIT, folder).json["files"]
    return [it for file in files for it in file["violations"] if it["fix"] in ("safe", "review", "input")]


def answer(finding: dict, number: int) -> str:
    is_decoration = finding["ruleId"] in ("XLSX-E001", "PPTX-E001") and number % 3 == 0
    return "" if is_decoration else ANSWERS.get(finding["ruleId"], f"Bob's R&D {number}")


def pages(folder: Path, profile: Path) -> dict[str, int]:
    """How many pages LibreOffice prints, for each file that it can open."""
    names = [it.name for it in folder.iterdir()]
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", "pdf"]
    subprocess.run([*command, "--outdir", "printed", *names], cwd=folder, capture_output=True, check=True)
    return {it.stem: len(pypdfium2.PdfDocument(it)) for it in (folder / "printed").iterdir()}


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
        asked = enumerate(it for it in offered if it["fix"] == "input")
        answers.write_text(json.dumps({it["fingerprint"]: answer(it, number) for number, it in asked}))
        measure([*STUDIO, "fix", ".", "--write", "--all", "--answers", str(answers)], after)
        left = Counter(it["ruleId"] for it in mendable(after))
        old, new = (pages(folder, Path(scratch, "profile")) for folder in (before, after))

    differing = sorted(name for name in new if new[name] != old.get(name))
    results = [
        verdict("repairs", f"{len(offered) - left.total()} of {len(offered)} made; left: {dict(left)}", not left),
        verdict(
            "LibreOffice",
            f"opens {len(new)} of {len(names)} repaired files, {len(old)} before",
            bool(old) and old.keys() <= new.keys(),
        ),
    ]
    print(f"       another number of pages: {', '.join(differing) or 'none'}")
    print(f"       not opened: {', '.join(sorted(names - new.keys())) or 'none'}")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
