"""python -m benchmarks.readers

Runs a real studio, embedded and then on PostgreSQL and Redis. While it audits a folder, 50 people read its pages and
200 pages hold a socket on that audit's trace. As in a browser, each of those fetches what is new when it hears of it.
"""

import argparse
import asyncio
import re
import statistics
import sys
from collections import Counter
from functools import partial

import httpx

from benchmarks.deployments import DEPLOYMENTS, installed
from benchmarks.measure import verdict
from benchmarks.readers_crowd import READING_SECONDS, Crowd
from tests.support.samples import NO_ALT
from tests.support.servers import Studio

PASSWORD = "a long benchmark password"
TRACES = "/projects/default/shop/traces"
PAGES = [
    "/",
    "/traces/",
    f"{TRACES}/earlier/",
    f"{TRACES}/earlier/runs/1/findings/1/",
    f"{TRACES}/watched/",
    "/search/?q=page",
    "/projects/default/shop/insights/",
]
IDLE_SECONDS = 20
FAULT_IN_LOG = re.compile(r"Traceback| ERROR |\"ERROR\"|AuditInterrupted")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readers", type=int, default=50)
    parser.add_argument("--sockets", type=int, default=200)
    parser.add_argument("--files", type=int, default=60, help="how many the watched audit has")
    parser.add_argument("--only", choices=DEPLOYMENTS)
    arguments = parser.parse_args()
    results = []
    for name in [arguments.only] if arguments.only else DEPLOYMENTS:
        with installed(name) as studio:
            studio.serve()
            if name == "production":
                studio.worker()
            results.append(_watch(name, studio, arguments))
    return 0 if all(results) else 1


def _watch(name: str, studio: Studio, arguments: argparse.Namespace) -> bool:
    pipeline, cookie = studio.pipeline(), _sign_in(studio)
    pipeline.send("earlier", _pages(5))
    pipeline.wait_until("earlier", "finished")
    pipeline.send("watched", _pages(1))
    pipeline.wait_until("watched", "finished")

    idle = Crowd(studio.url, cookie, f"{TRACES}/watched/", awaited="")
    asyncio.run(idle.browse(PAGES, 1, len(PAGES) * READING_SECONDS))  # a page's first view compiles its templates
    idle.seconds.clear()
    asyncio.run(idle.browse(PAGES, arguments.readers, IDLE_SECONDS))
    crowd = Crowd(studio.url, cookie, f"{TRACES}/watched/", awaited="Run 2 blocked")
    start_audit = partial(pipeline.send, "watched", _pages(arguments.files))
    asyncio.run(crowd.attend(PAGES, arguments.readers, arguments.sockets, start_audit))

    errors = crowd.errors + Counter(f"in the log: {it.strip()}" for it in FAULT_IN_LOG.findall(studio.log))
    for error, times in errors.most_common(5):
        print(f"{times} times: {error}", file=sys.stderr)
    middle, slow = (statistics.quantiles(crowd.seconds, n=20)[it] for it in (9, 18))
    slow_when_idle = statistics.quantiles(idle.seconds, n=20)[18]
    is_quick = verdict(
        f"95% of their pages come within 5× the time that the same readers wait with no audit, {name}",
        f"{slow / slow_when_idle:.1f}× ({slow:.2f} s against {slow_when_idle:.2f} s)",
        slow <= 5 * slow_when_idle,
    )
    is_sound = verdict(
        f"{arguments.readers} readers and {arguments.sockets} sockets during an audit see no error, {name}",
        f"{errors.total()} errors in {len(crowd.seconds):,} pages (median {middle:.1f} s, 95% within {slow:.1f} s); "
        f"{crowd.told} sockets brought the verdict on {arguments.files} files, within {crowd.duration:.0f} s",
        not errors and crowd.told == arguments.sockets,
    )
    return is_quick and is_sound


def _pages(count: int) -> dict[str, str]:
    return {f"page-{n}.html": f"<p>Page {n} of {count}</p>\n{NO_ALT}" for n in range(count)}


def _sign_in(studio: Studio) -> str:
    with httpx.Client(timeout=60) as client:
        token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(studio.setup_link).text)[0]
        form = {"username": "admin", "password1": PASSWORD, "password2": PASSWORD}
        client.post(studio.setup_link, data=form | {"csrfmiddlewaretoken": token})
        return "; ".join(f"{name}={value}" for name, value in client.cookies.items())


if __name__ == "__main__":
    sys.exit(main())
