"""python -m benchmarks.insights

Times the Insights pages on a throwaway PostgreSQL: with 100,000 stored findings, with 1,000,000 from ten times the
audits, and then for a project with ten times the files, beside one with a hundredth of those.
"""

import argparse
import gc
import os
import statistics
import sys
import tempfile
import time
from typing import NamedTuple

import django

from benchmarks.database import Clock, cpu_clock, throwaway_postgresql
from benchmarks.measure import verdict

FILES, FEW_RUNS, MANY_RUNS = 2_000, 5, 50
REPEATS = 5
AIM_SECONDS = 0.3
TABS = ("overview", "patterns", "templates", "heatmaps", "scorecard")


class Timing(NamedTuple):
    seconds: float
    first_seconds: float
    queries: int


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="on a busy machine: time the CPU of Django and PostgreSQL")
    parser.add_argument("--files", type=int, default=FILES, help="fewer make every size above smaller")
    arguments = parser.parse_args()
    with throwaway_postgresql() as server, tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DATABASE_URL=f"{server}/postgres", A11Y_STUDIO_HOME=home, DJANGO_SETTINGS_MODULE="studio.settings"
        )
        django.setup()
        return 0 if _compare(cpu_clock() if arguments.cpu else time.perf_counter, arguments.files) else 1


def _compare(clock: Clock, files: int) -> bool:
    from django.core.management import call_command

    from benchmarks.insights_library import GeneratedProject

    call_command("migrate", verbosity=0)
    project = GeneratedProject("usual", files)
    project.audit_weekly(range(MANY_RUNS - 1, MANY_RUNS - 1 - FEW_RUNS, -1))
    few = _time_pages("usual", clock)
    project.audit_weekly(range(MANY_RUNS - 1 - FEW_RUNS, -1, -1))
    many = _time_pages("usual", clock)
    GeneratedProject("large", 10 * files).audit_weekly([0])
    large = _time_pages("large", clock)
    GeneratedProject("small", files // 10).audit_weekly([0])
    small = _time_pages("small", clock)

    findings = 10 * files
    titles = (f"{FEW_RUNS * findings:,} findings", f"{MANY_RUNS * findings:,} findings", f"and {10 * files:,} files")
    print(f"{'':22}" + "".join(f"{title:>22}" for title in titles))
    for page in few:
        print(
            f"{page:22}"
            + "".join(f"{it[page].seconds * 1000:8.0f} ms, {it[page].queries:2} queries" for it in (few, many, large))
        )
    ratios = {page: many[page].seconds / few[page].seconds for page in few}
    wider = {page: large[page].seconds / small[page].seconds for page in large}
    at_first = {page: large[page].first_seconds / small[page].first_seconds for page in large}
    first = max(it.first_seconds for it in large.values())
    slowest = max(many, key=lambda page: many[page].seconds)
    results = [
        verdict("ten times the findings take at most twice as long", _worst(ratios), max(ratios.values()) <= 2),
        verdict("so do a hundred times the files, with a filter too", _worst(wider), max(wider.values()) <= 2),
        verdict(
            "so does the first view after a run, which works a filter out",
            f"{_worst(at_first)}, and up to {first * 1000:.0f} ms",
            max(at_first.values()) <= 2,
        ),
        verdict(
            "a fixed number of queries",
            f"at most {max(it.queries for it in many.values())}",
            all(few[page].queries == many[page].queries == large[page].queries for page in few),
        ),
        verdict(
            f"every page within 300 ms at {MANY_RUNS * findings:,}",
            f"{many[slowest].seconds * 1000:.0f} ms ({slowest})",
            many[slowest].seconds <= AIM_SECONDS,
        ),
    ]
    return all(results)


def _worst(ratios: dict[str, float]) -> str:
    page = max(ratios, key=ratios.__getitem__)
    return f"{ratios[page]:.2f}× at worst ({page})"


def _time_pages(slug: str, clock: Clock) -> dict[str, Timing]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from audits.models import StoredFinding
    from studio.projects.models import User

    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    print(f"Timing with {StoredFinding.objects.count():,} findings stored", file=sys.stderr)
    gc.freeze()  # the generated reports are no part of a server's memory
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get(username=slug))

    def timed(address: str) -> Timing:
        started = clock()
        if (status := client.get(address).status_code) != 200:
            raise SystemExit(f"{address} answered {status}")
        first = clock() - started
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        count, seconds = len(queries), []
        for _ in range(REPEATS):
            started = clock()
            client.get(address)
            seconds.append(clock() - started)
        return Timing(statistics.median(seconds), first, count)

    page = f"/projects/default/{slug}/insights/"
    stored = {"all projects": "/insights/", **{tab: f"{page}?tab={tab}" for tab in TABS}}
    worked_out = {
        "by format": f"{page}?format=docx",
        "heatmaps by severity": f"{page}?tab=heatmaps&severity=critical",
        "a cell's findings": f"{page}findings/?criterion=1.1.1",
    }
    return {name: timed(address) for name, address in (stored | worked_out).items()}


if __name__ == "__main__":
    sys.exit(main())
