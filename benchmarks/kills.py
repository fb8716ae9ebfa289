"""python -m benchmarks.kills

Sends runs to a real studio, embedded and then on PostgreSQL and Redis, and kills its processes at random: the server,
a worker, engines, document readers, the style compiler, Playwright's driver, the browser, its helpers and renderers.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path

from benchmarks.database import throwaway_postgresql
from benchmarks.measure import verdict
from tests.support.kills import RUNS_AT_ONCE, RandomKills
from tests.support.servers import Studio, redis_url

DEPLOYMENTS = ["embedded", "production"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1_000, help="for each way to deploy")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=DEPLOYMENTS)
    arguments = parser.parse_args()
    results = [_try(name, arguments) for name in ([arguments.only] if arguments.only else DEPLOYMENTS)]
    return 0 if all(results) else 1


def _try(name: str, arguments: argparse.Namespace) -> bool:
    with _studio(name) as studio:
        trial = RandomKills(studio, arguments.seed)
        trial.learn_verdicts()
        while trial.runs < arguments.runs:
            trial.round(min(RUNS_AT_ONCE, arguments.runs - trial.runs))
            print(f"{trial.runs} runs, {len(trial.wrong)} wrong; killed {dict(trial.kills)}", file=sys.stderr)
        if trial.wrong:
            print(studio.log, *trial.wrong, sep="\n", file=sys.stderr)
    return verdict(
        f"under random kills every run ends with its right verdict, {name}",
        f"{trial.runs - len(trial.wrong):,} of {trial.runs:,} runs, with {trial.kills.total():,} kills",
        not trial.wrong,
    )


@contextmanager
def _studio(name: str) -> Iterator[Studio]:
    with ExitStack() as stack:
        folder, environment = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        if name == "production":
            environment["DATABASE_URL"] = f"{stack.enter_context(throwaway_postgresql())}/postgres"
            environment["REDIS_URL"] = stack.enter_context(contextmanager(redis_url.__wrapped__)(folder))
        studio = Studio(folder, TMPDIR=str(folder), **environment)  # a killed process leaves its folders behind
        try:
            yield studio
        finally:
            with redirect_stdout(None):  # it prints its whole log
                studio.__exit__()


if __name__ == "__main__":
    sys.exit(main())
