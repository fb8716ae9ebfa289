"""Reports of 50 and 500 pages: a Word document against its edited PDF, and its claims against a table.

uv run python -m benchmarks.narrative
"""

import csv
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import docx
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from benchmarks.measure import STUDIO, median_of, verdict

SIZES = (50, 500)
RUNS = 3
GROWTH_TARGET = 12  # for ten times the pages
PARAGRAPHS, SENTENCES = 6, 5
EDITED_EVERY = 5  # pages
TABLE_EVERY = 10
STORES = 200
STYLES = getSampleStyleSheet()
SYLLABLES = ["ba", "con", "der", "fi", "gal", "hu", "lo", "men", "nor", "pra", "quo", "ris", "sta", "tel", "ven"]


def sentence(rng: random.Random) -> str:
    words = ("".join(rng.choices(SYLLABLES, k=rng.randint(1, 3))) for _ in range(rng.randint(8, 18)))
    return f"The {' '.join(words)}."


def write_files(folder: Path, pages: int) -> tuple[Counter[str], Counter[str]]:
    """Returns the passage counts and the verdicts to expect."""
    rng, document, story = random.Random(pages), docx.Document(), []
    revenues = [rng.randrange(100_000, 900_000) for _ in range(STORES)]
    with (folder / "stores.csv").open("w", newline="") as table:
        csv.writer(table).writerows([("Store ID", "Revenue (USD)"), *enumerate(revenues, 100)])
    edits: Counter[str] = Counter()
    verdicts: Counter[str] = Counter()
    for page in range(pages):
        paragraphs = [[sentence(rng) for _ in range(SENTENCES)] for _ in range(PARAGRAPHS)]
        store, is_wrong = page % STORES, page % 4 == 0
        paragraphs[0][0] = f"Store {store + 100} had revenue of ${revenues[store] * (1 + is_wrong):,}."
        verdicts["contradicts" if is_wrong else "agrees"] += 1
        heading = sentence(rng)[:30].title()
        document.add_heading(heading)
        for sentences in paragraphs:
            document.add_paragraph(" ".join(sentences))
        if page % EDITED_EVERY == 0:
            paragraphs[1][1] = paragraphs[1][1].replace("The", "Not one", 1)
            paragraphs[2].insert(2, sentence(rng))
            del paragraphs[3][2]
            paragraphs[5].append(paragraphs[4].pop(0))
            edits.update(["changed", "added", "removed", "moved"])
        story += [Paragraph(heading, STYLES["Heading1"]), *(Paragraph(" ".join(it)) for it in paragraphs)]
        if page % TABLE_EVERY == 0:
            rows = [["Line", "Amount"], *([f"Item {page}-{row}", str(rng.randrange(9999))] for row in range(5))]
            for row, cells in zip(document.add_table(6, 2).rows, rows, strict=True):
                row.cells[0].text, row.cells[1].text = cells
            story.append(Table(rows, 100, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")]))
        story.append(PageBreak())
    document.save(str(folder / "report.docx"))
    SimpleDocTemplate(str(folder / "report.pdf")).build(story)
    return edits, verdicts


def main() -> int:
    seconds: dict[str, list[float]] = {"report.pdf": [], "stores.csv": []}
    results = []
    for pages in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            edits, verdicts = write_files(Path(scratch), pages)
            found = {}
            for target, times in seconds.items():
                run = median_of(RUNS, [*STUDIO, "compare", "report.docx", target, "--format", "json"], Path(scratch))
                times.append(run.seconds)
                found[target] = run.json["targets"][0]["comparison"]
        passages, claims = (
            found["report.pdf"]["passages"],
            Counter(it["verdict"] for it in found["stores.csv"]["claims"]),
        )
        results += [
            verdict(f"passages, {pages} pages", f"{passages} of {dict(edits)}", passages == edits),
            verdict(f"claims, {pages} pages", f"{dict(claims)} of {dict(verdicts)}", claims == verdicts),
        ]
    for name, (small, large) in zip(("redline", "claims"), seconds.values(), strict=True):
        figure = f"{small:.1f} s for {SIZES[0]} pages, {large:.1f} s for {SIZES[1]}, {large / small:.1f}×"
        results.append(verdict(f"{name} time", figure, large / small <= GROWTH_TARGET))
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
