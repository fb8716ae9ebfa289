"""python -m benchmarks.lists

Times lists, search and a trace's pages on a throwaway PostgreSQL: with 10,000 stored findings in 100 traces, with
1,000,000 in 10,000 traces, and then for a trace that has 50,000 findings in 5,000 files, beside one that has 500.
"""

import argparse
import gc
import logging
import os
import statistics
import sys
import tempfile
import time
from typing import Any

import django

from benchmarks.database import Clock, cpu_clock, throwaway_postgresql
from benchmarks.measure import verdict

FEW, REPEATS = 10_000, 9
LISTS = {
    "home": "/",
    "traces": "/traces/",
    "traces, page 3": "/traces/?page=3",
    "traces that cannot merge": "/traces/?status=unmergeable",
    "traces of a project": "/traces/?project=default/site-1",
    "traces, by a word": "/traces/?q=usual",
    "overrides": "/overrides/",
    "search, one trace": "/search/?q=pr-1000042",
    "search, every trace": "/search/?q=change",
    "search, every file": "/search/?q=page",
    "search, a few files": "/search/?q=first+page",
    "search, no match": "/search/?q=zebra",
    "a common rule": "/rules/label/",
    "a rule never found": "/rules/select-name/",
}
OF_A_TRACE = {
    "trace": "",
    "trace, by file": "?group=file",
    "trace, last page": "?page=999",
    "trace, filtered": "?q=page-3",
    "trace, files": "?tab=files",
    "trace, live update": "live/",
    "finding": "runs/1/findings/50/",
    "a whole group selected": "runs/1/findings/selected/?whole=critical+label",
}

OF_A_RUN_IN_THE_API = {
    "API, run": "",
    "API, gate": "/gate",
    "API, findings": "/findings?limit=100",
    "API, files": "/files?limit=50",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--findings", type=int, default=1_000_000, help="how many the larger history has")
    parser.add_argument("--files", type=int, default=5_000, help="how many the large trace has")
    parser.add_argument("--cpu", action="store_true", help="on a busy machine: time the CPU of Django and PostgreSQL")
    arguments = parser.parse_args()
    with throwaway_postgresql() as server, tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DATABASE_URL=f"{server}/postgres", A11Y_STUDIO_HOME=home, DJANGO_SETTINGS_MODULE="studio.settings"
        )
        django.setup()
        logging.disable(logging.INFO)
        clock = cpu_clock() if arguments.cpu else time.perf_counter
        return 0 if _compare(arguments.findings, arguments.files, clock) else 1


def _compare(findings: int, files: int, clock: Clock) -> bool:
    from django.core.management import call_command
    from django.test import Client

    from benchmarks import lists_history as history
    from studio.accounts.tokens import create_personal_token

    call_command("migrate", verbosity=0)
    user, projects = history.member_of_projects()
    token = create_personal_token(user, projects[0], "benchmark", ["read"])
    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
    client.force_login(user)
    for project in projects:
        history.stored_run(project, "first", files=1, branch="main")
    usual = history.stored_run(projects[0], "usual")
    pages = LISTS | _pages_of(usual)

    history.copy_run(usual, projects, range(FEW // usual.violations))
    few = _time(client, pages, clock, REPEATS)
    history.copy_run(usual, projects, range(FEW // usual.violations, findings // usual.violations))
    many = _time(client, pages, clock, REPEATS)
    small_run = history.stored_run(projects[0], "small", files // 100)
    small = _time(client, _pages_of(small_run), clock, REPEATS)
    large_run = history.stored_run(projects[0], "large", files)
    started = clock()
    client.get(large_run.trace.get_absolute_url())
    first_view = clock() - started
    large = _time(client, _pages_of(large_run), clock, REPEATS)

    print(f"{'':26}{FEW:>12,}{findings:>12,}{'ratio':>8}{'small trace':>14}{'large trace':>14}")
    ratios = {page: many[page] / few[page] for page in pages}
    for page in pages:
        of_large = "".join(f"{it[page] * 1000:11.0f} ms" for it in (small, large) if page in it)
        print(f"{page:26}{few[page] * 1000:9.0f} ms{many[page] * 1000:9.0f} ms{ratios[page]:7.2f}×{of_large}")
    worst, slowest = max(ratios, key=ratios.__getitem__), max(large, key=lambda page: large[page] / small[page])
    results = [
        verdict(
            f"with {findings:,} findings, pages take at most twice what they do with {FEW:,}",
            f"{ratios[worst]:.2f}× at worst ({worst})",
            ratios[worst] <= 2,
        ),
        verdict(
            f"a trace of {large_run.violations:,} findings in {files:,} files takes at most twice one of a hundredth",
            f"{large[slowest] / small[slowest]:.2f}× at worst ({slowest}), once opened; "
            f"its first view took {first_view * 1000:.0f} ms",
            large[slowest] <= 2 * small[slowest],
        ),
    ]
    return all(results)


def _pages_of(run: Any) -> dict[str, str]:
    in_the_api = f"/api/v1/traces/{run.trace.trace_id}/runs/1"
    pages = {name: run.trace.get_absolute_url() + rest for name, rest in OF_A_TRACE.items()}
    return pages | {name: in_the_api + rest for name, rest in OF_A_RUN_IN_THE_API.items()}


def _time(client: Any, pages: dict[str, str], clock: Clock, repeats: int) -> dict[str, float]:
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, while the history grew
    gc.freeze()  # what was generated is no part of a server's memory

    def seconds(address: str) -> float:
        started = clock()
        if (status := client.get(address).status_code) != 200:
            raise SystemExit(f"{address} answered {status}")
        return clock() - started

    # Taking the pages in turn spreads a busy moment over all of them. The first round only warms up.
    rounds = [{name: seconds(address) for name, address in pages.items()} for _ in range(repeats + 1)]
    return {name: statistics.median(it[name] for it in rounds[1:]) for name in pages}


if __name__ == "__main__":
    sys.exit(main())
