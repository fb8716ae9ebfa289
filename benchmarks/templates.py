"""500 templates in seven dialects beside as many plain fragments, growth with conditions, and the cache.

uv run python -m benchmarks.templates
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import STUDIO, Measurement, measure, median_of, verdict, with_cache
from benchmarks.samples import write_components
from benchmarks.template_samples import with_conditions, write_templates

COUNT = 500
COST_TARGET = 3
CACHE_TARGET = 10
CONDITIONS = (100, 500, 2500)
GROWTH_TARGET = 1.5  # times the cost of a condition in the first step; quadratic growth would give 5
AUDIT = [*STUDIO, "audit", ".", "--format", "json"]
UNCACHED = [*AUDIT, "--no-cache"]


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        plain, mixed, branching, cache = (Path(scratch, name) for name in ("plain", "mixed", "branching", "cache"))
        for folder in (plain, mixed, branching):
            folder.mkdir()
        write_components(plain, COUNT)
        faulty = write_templates(mixed, COUNT)
        cached = with_cache(cache)

        fragments, first = measure(UNCACHED, plain), measure(AUDIT, mixed, env=cached)
        flagged, cost = _flagged(first), first.seconds / fragments.seconds
        results = [
            verdict("faults", f"{len(flagged)} files flagged, {len(faulty)} faulty", flagged == faulty),
            verdict(
                "cost",
                f"{first.seconds:.1f} s against {fragments.seconds:.1f} s for plain fragments, {cost:.1f}×",
                cost <= COST_TARGET,
            ),
            _repeat(mixed, first, faulty, cached),
            _invalidation(mixed, cached),
            _growth(branching),
        ]
    return not all(results)


def _repeat(folder: Path, first: Measurement, faulty: set[str], environment: dict[str, str]) -> bool:
    """Each of three repeats follows a new fault in one more file, and must find it."""
    repeats, expected, is_right = [], set(faulty), True
    correct = (it for it in sorted(folder.glob("Views/*.cshtml")) if f"Views/{it.name}" not in faulty)
    for file in list(correct)[:3]:
        file.write_text(file.read_text() + '<img src="new.png">')
        expected.add(f"Views/{file.name}")
        repeats.append(measure(AUDIT, folder, env=environment))
        is_right &= _flagged(repeats[-1]) == expected
    seconds = sorted(repeats)[1].seconds
    ratio = first.seconds / seconds
    return verdict("cache", f"{seconds:.1f} s after one edit, {ratio:.1f}× faster", is_right and ratio >= CACHE_TARGET)


def _invalidation(folder: Path, environment: dict[str, str]) -> bool:
    (folder / "Views/Shared/_Terms.cshtml").write_text('<img src="terms.png">')
    files = {it["path"]: it for it in measure(AUDIT, folder, env=environment).json["files"]}
    reached = {page for it in files["Views/Shared/_Terms.cshtml"]["violations"] for page in it["reaches"]}
    views = {f"Views/{it.name}" for it in folder.glob("Views/*.cshtml")}
    return verdict("changed include", f"its fault reaches {len(reached)} of {len(views)} views", reached == views)


def _growth(folder: Path) -> bool:
    times, is_right = [], True
    for count in CONDITIONS:
        (folder / "Route.cshtml").write_text(with_conditions(count))
        run = median_of(3, UNCACHED, folder)
        times.append(run.seconds)
        is_right &= [it["line"] for it in run.json["files"][0]["violations"]] == [count]
    early, late = ((times[at + 1] - times[at]) / (CONDITIONS[at + 1] - CONDITIONS[at]) for at in (0, 1))
    figure = ", ".join(f"{count} in {seconds:.1f} s" for count, seconds in zip(CONDITIONS, times, strict=True))
    figure += f"; {early * 1000:.1f} ms for each further one, then {late * 1000:.1f} ms"
    return verdict("conditions", figure, is_right and late <= early * GROWTH_TARGET)


def _flagged(run: Measurement) -> set[str]:
    return {file["path"] for file in run.json["files"] if file["violations"] or file["status"] != "audited"}


if __name__ == "__main__":
    sys.exit(main())
