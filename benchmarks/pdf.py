"""PDF against veraPDF on the same folder, and the memory that 500 pages take.

    python -m benchmarks.pdf [FOLDER]

Without a folder, Chromium first prints 100 tagged reports of 1 to 20 pages. veraPDF is the `verapdf` on the PATH, or
else micromamba installs it from conda-forge.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pikepdf
from playwright.sync_api import Page, sync_playwright

from audits.engine.browser.locate import launch_options
from benchmarks.measure import STUDIO, measure, median_of, verdict

AUDIT = [*STUDIO, "audit", "--format", "json", "--profile", "strict", "--no-cache"]
LENGTHS = [1, 1, 2, 2, 3, 4, 6, 8, 12, 20] * 10
VOCABULARY = "the library lends books to readers in each branch and keeps a record of loans that is open on request"
PICTURE = (
    '<svg role="img" aria-label="Loans rise" width="300" height="80"><path d="M0 80 100 50 200 60 300 0V80Z"/></svg>'
)


def print_report(browser_page: Page, pages: int, file: Path, tagged: bool = True) -> None:
    chance = random.Random(file.name)

    def text(length: int) -> str:
        return " ".join(chance.choices(VOCABULARY.split(), k=length)).capitalize()

    def section() -> str:
        rows = "".join(f"<tr><td>{text(2)}<td>{chance.randrange(999)}<td>{chance.randrange(999)}" for _ in range(5))
        return (
            f'<section style="break-inside: avoid; min-height: 8in"><h2>{text(4)}</h2><p>{text(110)}</p>'
            f'<p>{text(80)} <a href="https://example.org/">{text(3)}</a></p>{PICTURE}'
            f"<ul>{''.join(f'<li>{text(8)}' for _ in range(4))}</ul>"
            f"<table border=1><tr><th>Branch<th>Loans<th>Readers{rows}</table></section>"
        )

    body = "".join(section() for _ in range(pages))
    browser_page.set_content(f'<html lang="en"><title>{text(3)}</title><h1>{text(3)}</h1>{body}')
    browser_page.pdf(path=file, tagged=tagged)


def find_verapdf() -> tuple[str, dict[str, str]]:
    if found := shutil.which("verapdf"):
        return found, dict(os.environ)
    prefix = Path(tempfile.gettempdir(), "verapdf")
    if not (prefix / "bin/verapdf").exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", "verapdf"], check=True)
    return str(prefix / "bin/verapdf"), {**os.environ, "JAVA_HOME": str(prefix / "lib/jvm")}


def against_verapdf(folder: Path) -> bool:
    program, environment = find_verapdf()
    files = sorted(it.name for it in folder.glob("*.pdf"))
    ours = median_of(3, [*AUDIT, *files], folder)
    theirs = measure([program, "--flavour", "ua1", "--format", "json", *files], folder, env=environment)
    audited = sum(it["status"] == "audited" for it in ours.json["files"])
    validated = sum("validationResult" in it for it in theirs.json["report"]["jobs"])
    times = theirs.seconds / ours.seconds
    figure = f"{ours.seconds:.1f} s for {audited} files, veraPDF {theirs.seconds:.1f} s for {validated}: {times:.1f}×"
    return verdict("at least 3× faster than veraPDF", figure, times >= 3 and audited == len(files))


def long_file(folder: Path) -> bool:
    with pikepdf.open(folder / "long.pdf") as pdf:
        pages = len(pdf.pages)
    run = measure([*AUDIT, "long.pdf"], folder, watch_memory=True)
    is_whole = pages >= 500 and run.json["files"][0]["status"] == "audited"
    figure = f"{run.peak_mebibytes:.0f} MiB and {run.seconds:.1f} s for {pages} tagged pages"
    return verdict("500 pages under 500 MiB", figure, is_whole and 0 < run.peak_mebibytes < 500)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    given = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as scratch:
        many, one = Path(scratch, "many"), Path(scratch, "one")
        with sync_playwright() as playwright, playwright.chromium.launch(**launch_options()) as browser:
            page = browser.new_page()
            for number, pages in enumerate([] if given else LENGTHS):
                print_report(page, pages, many / f"report-{number}.pdf")
            print_report(page, 500, one / "long.pdf")
        return 0 if all([against_verapdf(given or many), long_file(one)]) else 1


if __name__ == "__main__":
    sys.exit(main())
