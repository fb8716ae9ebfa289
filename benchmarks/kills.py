"""python -m benchmarks.kills

Sends runs to a real studio, embedded and then on PostgreSQL and Redis, and kills its processes at random: the server,
a worker, engines, document readers, the style compiler, Playwright's driver, the browser, its helpers and renderers,
PostgreSQL and Redis.
"""

import argparse
import sys

from benchmarks.deployments import DEPLOYMENTS, installed
from benchmarks.measure import verdict
from tests.support.kills import RUNS_AT_ONCE, RandomKills


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1_000, help="for each way to deploy")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=DEPLOYMENTS)
    arguments = parser.parse_args()
    results = [_try(name, arguments) for name in ([arguments.only] if arguments.only else DEPLOYMENTS)]
    return 0 if all(results) else 1


def _try(name: str, arguments: argparse.Namespace) -> bool:
    with installed(name) as studio:
        trial = RandomKills(studio, arguments.seed)
        runs = trial.runs
        while runs.checked < arguments.runs:
            trial.round(min(RUNS_AT_ONCE, arguments.runs - runs.checked))
            print(f"{runs.checked} runs, {len(runs.wrong)} wrong; killed {dict(trial.kills)}", file=sys.stderr)
        if runs.wrong:
            print(studio.log, *runs.wrong, sep="\n", file=sys.stderr)
    return verdict(
        f"under random kills every run ends with its right verdict, {name}",
        f"{runs.checked - len(runs.wrong):,} of {runs.checked:,} runs, with {trial.kills.total():,} kills",
        not runs.wrong,
    )


if __name__ == "__main__":
    sys.exit(main())
