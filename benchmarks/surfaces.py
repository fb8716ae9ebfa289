"""python -m benchmarks.surfaces ROOT PATH...

Times a real project's files in CPU seconds, through MCP and in an embedded studio: the audit, each API route that can
be read with what the audit left, and one page of each kind that links lead to. Each PATH is one run.
"""

import argparse
import asyncio
import html
import logging
import math
import os
import re
import statistics
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urljoin, urlsplit

import django
import psutil
from mcp import Client, StdioServerParameters

from benchmarks.deployments import cpu_seconds, installed
from benchmarks.measure import STUDIO, verdict
from tests.support.servers import Studio

AIM_SECONDS, REPEATS, SLOWEST_SHOWN = 1.0, 3, 8
TOOLS = ["audit", "audit", "report", "analyse", "fix_plan"]
LINK = re.compile(r'<a [^>]*href="([^"#]+)')


class Timing(NamedTuple):
    first: float
    later: float
    address: str


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("paths", nargs="+", metavar="PATH")
    parser.add_argument("--only", choices=["mcp", "studio"])
    parser.add_argument("--quick", action="store_true", help="for the studio's audits")
    arguments = parser.parse_args()
    results = []
    if arguments.only != "studio":
        results += [asyncio.run(_time_tools(arguments.root, path)) for path in arguments.paths]
    if arguments.only != "mcp":
        with installed("embedded") as studio:
            token = _audit(studio, arguments)
            os.environ.update(studio.environment, DJANGO_SETTINGS_MODULE="studio.settings")
            django.setup()
            logging.disable(logging.WARNING)
            results += [_time_reading(token, f"run-{number}", path) for number, path in enumerate(arguments.paths)]
    return 0 if all(results) else 1


def _cpu_of_children() -> float:
    return cpu_seconds(psutil.Process().children(recursive=True))


async def _time_tools(root: Path, path: str) -> bool:
    with tempfile.TemporaryDirectory() as cache:
        settings = os.environ | {"A11Y_STUDIO_CACHE": cache}
        server = StdioServerParameters(command=STUDIO[0], args=["mcp", "--root", str(root)], env=settings)
        async with Client(server) as client:
            used = [0.0, _cpu_of_children()]
            for tool in TOOLS:
                if (result := await client.call_tool(tool, {"paths": [path]})).is_error:
                    raise SystemExit(f"{tool} failed: {result.content}")
                used.append(_cpu_of_children())
    seconds = [after - before for before, after in pairwise(used)]
    print(f"MCP, {path}:", ", ".join(f"{name} {it:.2f} s" for name, it in zip(["start", *TOOLS], seconds, strict=True)))
    repeat = max(seconds[2:5])
    return verdict(f"MCP answers again within {AIM_SECONDS:g} s, {path}", f"{repeat:.2f} s", repeat <= AIM_SECONDS)


def _audit(studio: Studio, arguments: argparse.Namespace) -> str:
    """Returns the token that sent the runs."""
    pipeline, server = studio.pipeline(), studio.serve()
    for number, path in enumerate(arguments.paths):
        before = _cpu_of_children()
        words = ["audit", path, "--server", studio.url, "--trace-id", f"run-{number}", "--branch", "main"]
        words += ["--quick"] * arguments.quick
        sent = studio.run(*words, cwd=arguments.root, A11Y_STUDIO_TOKEN=pipeline.token)
        if not sent.stdout:
            raise SystemExit(sent.stderr)
        run = pipeline.wait_until(f"run-{number}", "finished")
        print(f"The studio, {path}: {run['filesTotal']} files, {run['status']}, {_cpu_of_children() - before:.1f} s")
    server.terminate()
    server.wait()
    return str(pipeline.token)


def _time_reading(token: str, trace_id: str, path: str) -> bool:
    from django.test import Client as Browser

    from audits.models import Run
    from studio.projects.models import Role, User

    run = Run.objects.get(trace__trace_id=trace_id)
    user = User.objects.create_user(trace_id)
    run.trace.project.memberships.create(user=user, role=Role.ADMIN)
    person = Browser(raise_request_exception=False, headers={"Host": "localhost"})
    person.force_login(user)
    program = Browser(raise_request_exception=False, headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
    results = []
    for name, timings in {"API routes": _routes(program, run), "pages": _pages(person, run)}.items():
        ranked = sorted(timings, key=lambda it: -it.later)
        for it in ranked[:SLOWEST_SHOWN]:
            print(f"{it.first * 1000:7.0f} ms first,{it.later * 1000:6.0f} ms later  {it.address}")
        results.append(
            verdict(
                f"{len(ranked)} {name} answer within {AIM_SECONDS:g} s, {path} with {run.findings.count():,} findings",
                f"median {statistics.median(it.later for it in ranked) * 1000:.0f} ms, "
                f"slowest {ranked[0].later * 1000:.0f} ms, or {max(it.first for it in ranked) * 1000:.0f} ms at first",
                ranked[0].later <= AIM_SECONDS,
            )
        )
    return all(results)


def _routes(client: Any, run: Any) -> Iterator[Timing]:
    from audits.reports.exports import EXPORTS
    from studio.api.root import api

    artifacts = client.get(f"/api/v1/traces/{run.trace.trace_id}/runs/1/artifacts").json()
    known = {"trace_id": run.trace.trace_id, "number": 1, "finding_number": 1}
    last_parts = ["report.json", "current-report.json", "report.md", "artifacts.zip", *EXPORTS]
    last_parts += [artifacts[0]["path"], run.files.earliest("path").path]
    for route, methods in api.get_openapi_schema()["paths"].items():
        names = set(re.findall(r"{(\w+)}", route))
        if "get" in methods and names <= {*known, "name", "path"}:
            for address in dict.fromkeys(route.format(**known, name=it, path=it) for it in last_parts):
                if timed := _timed(client, address):
                    yield timed[0]


def _pages(client: Any, run: Any) -> Iterator[Timing]:
    from django.urls import is_valid_path

    waiting, seen = deque([run.trace.get_absolute_url(), "/"]), set()
    while waiting:
        parts = urlsplit(address := waiting.popleft())
        if parts.netloc or not (match := is_valid_path(parts.path)):
            continue
        query = parse_qs(parts.query)
        # Each filter once: filters link to each other, in more combinations and orders than could ever be read.
        kinds = {(match.route, match.kwargs.get("name"), *query.get("tab", ()), name) for name in ("", *query)}
        if not kinds <= seen:
            seen |= kinds
            if timed := _timed(client, address):
                yield timed[0]
                waiting += (urljoin(address, html.unescape(it)) for it in LINK.findall(timed[1]))


def _timed(client: Any, address: str) -> tuple[Timing, str] | None:
    """Also gives a page's text. None where there is nothing to read."""
    seconds = []
    for _ in range(REPEATS):
        started = time.process_time()
        response = client.get(address)
        if response.status_code >= 500:
            return Timing(math.inf, math.inf, f"{address} failed"), ""
        if response.status_code != 200:
            return None
        body = response.getvalue()
        seconds.append(time.process_time() - started)
    return Timing(seconds[0], min(seconds[1:]), address), body.decode() if "html" in response["Content-Type"] else ""


if __name__ == "__main__":
    sys.exit(main())
