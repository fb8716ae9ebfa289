"""How many labelled sentences of whole reports are decided, wrongly decided, or put right by the first suggestion.

uv run python -m benchmarks.claims FOLDER

FOLDER/index.json lists {"csv", "sentence", "expected"}. The sentences of one table are read as one report.
"""

import json
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from benchmarks.measure import STUDIO, measure, verdict

HELPED_TARGET = 0.85


def of_sentence(verdicts: Iterable[str]) -> str:
    """One contradiction outweighs a sentence's other claims, and agreement needs all of them."""
    seen = set(verdicts)
    return "contradicts" if "contradicts" in seen else "agrees" if seen == {"agrees"} else "unverifiable"


def main(folder: Path) -> int:
    reports: dict[str, dict[str, str]] = defaultdict(dict)
    for case in json.loads((folder / "index.json").read_text("utf-8")):
        reports[case["csv"]][case["sentence"]] = case["expected"]
    counts: Counter[str] = Counter()
    for table, labels in reports.items():
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "data.csv").write_text(table, "utf-8")
            Path(scratch, "report.txt").write_text("\n\n".join(labels), "utf-8")
            run = measure([*STUDIO, "compare", "report.txt", "data.csv", "--format", "json"], Path(scratch))
        for sentence, expected in labels.items():
            claims = [it for it in run.json["targets"][0]["comparison"]["claims"] if it["sentence"] == sentence]
            found = of_sentence(it["verdict"] for it in claims)
            suggested = of_sentence((it["suggestions"] or [it])[0]["verdict"] for it in claims)
            counts["wrong"] += found not in (expected, "unverifiable")
            if expected != "unverifiable":
                counts.update(decidable=1, right=found == expected, helped=expected in (found, suggested))
    decidable, helped = counts["decidable"], counts["helped"]
    results = [
        verdict("verdicts", f"{counts['right']} of {decidable} right, {counts['wrong']} wrong", not counts["wrong"]),
        verdict("with the first suggestion's verdict", f"{helped} of {decidable}", helped >= HELPED_TARGET * decidable),
    ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
