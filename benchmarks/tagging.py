"""Tagging PDFs: veraPDF's verdict, the look of the pages, speed beside OpenDataLoader, and how the cost grows.

    python -m benchmarks.tagging FOLDER

The folder holds untagged PDFs. OpenDataLoader is the `opendataloader-pdf` on the PATH, or else uv runs it from PyPI.
It needs Java.
"""

import argparse
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pikepdf
import pypdfium2
from playwright.sync_api import sync_playwright

from audits.engine.browser.locate import launch_options
from audits.engine.documents.pdf.tagger.files import read_blocks, write_blocks
from benchmarks.measure import STUDIO, Measurement, measure, verdict
from benchmarks.pdf import find_verapdf, print_report

FIX = [*STUDIO, "fix", ".", "--all", "--write", "--no-cache"]
TAGGING_CLAUSE = re.compile(r"7\.([1-9]|18)(\.|$)")
PEER = "opendataloader-pdf"


def timed(command: list[str], folder: Path, watch_memory: bool = False) -> tuple[Measurement, float]:
    """With the seconds of CPU that it and its children took."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run = measure(command, folder, watch_memory)
    return run, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def is_tagged(file: Path) -> bool:
    with pikepdf.open(file) as pdf:
        return "/StructTreeRoot" in pdf.Root


def against_peer(given: Path, ours: Path, theirs: Path) -> bool:
    peer = [PEER] if shutil.which(PEER) else ["uvx", PEER]
    subprocess.run([*peer, "--help"], check=True, capture_output=True)  # so that fetching it is not timed
    own, own_cpu = timed(FIX, ours)
    other, other_cpu = timed(
        [*peer, str(given), "--format", "tagged-pdf", "--output-dir", str(theirs), "--quiet"], given
    )
    counts = [sum(map(is_tagged, it.glob("*.pdf"))) for it in (ours, theirs)]
    times = other.seconds / own.seconds
    figure = (
        f"{own.seconds:.1f} s ({own_cpu:.1f} s of CPU) for {counts[0]} files, "
        f"OpenDataLoader {other.seconds:.1f} s ({other_cpu:.1f} s) for {counts[1]}: {times:.1f}×"
    )
    return verdict("at least 2× faster than OpenDataLoader", figure, times >= 2)


def look_the_same(given: Path, files: list[Path]) -> bool:
    pages, changed = 0, Counter[str]()
    for file in files:
        for old, new in zip(pypdfium2.PdfDocument(given / file.name), pypdfium2.PdfDocument(file), strict=True):
            pages += 1
            changed[file.name] += old.render().to_pil().tobytes() != new.render().to_pil().tobytes()
    figure = f"{changed.total()} of {pages} pages differ {dict(+changed) or ''}"
    return verdict("every page renders as before", figure, not changed.total())


def give_answers(file: Path) -> None:
    """Stands in for the person who types alt text, a title and a language."""
    tagging = read_blocks(data := file.read_bytes())
    for block in (it for top in tagging.blocks for it in top.walk() if it.role in ("figure", "formula")):
        block.alt = "A description"
    tagging.title, tagging.language = tagging.title or "A title", tagging.language or "en"
    file.write_bytes(write_blocks(data, tagging))


def validate(files: list[Path]) -> bool:
    program, environment = find_verapdf()
    for file in files:
        give_answers(file)
    run = measure([program, "--flavour", "ua1", "--format", "json", *map(str, files)], files[0].parent, env=environment)
    sound = 0
    for job in run.json["report"]["jobs"]:
        rules = job["validationResult"][0]["details"]["ruleSummaries"] if "validationResult" in job else None
        faults = [f"{it['clause']}-{it['testNumber']}" for it in rules or () if TAGGING_CLAUSE.match(it["clause"])]
        sound += rules is not None and not faults
        if faults or rules is None:
            print(f"       {Path(job['itemDetails']['name']).name}: {' '.join(faults) or 'not validated'}")
    return verdict("veraPDF finds no fault of tagging in 90%", f"{sound} of {len(files)}", sound >= 0.9 * len(files))


def growth(scratch: Path) -> bool:
    runs = []
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options()) as browser:
        for pages in (50, 500):
            print_report(browser.new_page(), pages, scratch / str(pages) / "report.pdf", tagged=False)
    for pages in (50, 500):
        runs.append(timed(FIX, scratch / str(pages), watch_memory=True))
    (_, short_cpu), (long, long_cpu) = runs
    times = long_cpu / short_cpu
    figure = f"{short_cpu:.1f} s and {long_cpu:.1f} s of CPU: {times:.1f}×, in {long.peak_mebibytes:.0f} MiB"
    is_met = is_tagged(scratch / "500/report.pdf") and times <= 12 and 0 < long.peak_mebibytes < 1024
    return verdict("500 pages cost at most 12× what 50 do, within 1 GiB", figure, is_met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    given = parser.parse_args().folder.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        ours = Path(shutil.copytree(given, Path(scratch, "ours"), copy_function=shutil.copyfile))
        met = [against_peer(given, ours, Path(scratch, "theirs"))]
        tagged = sorted(filter(is_tagged, ours.glob("*.pdf")))
        met += [look_the_same(given, tagged), validate(tagged), growth(Path(scratch))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
