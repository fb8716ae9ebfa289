"""Runs with known verdicts, sent to a studio whose processes are killed at random."""

import random
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count

import httpx
import psutil

from tests.support.faults import faulty_pdf, is_gone, sound_pdf
from tests.support.samples import CLEAN, NO_ALT

# By a word of its command line. The first that matches counts.
PARTS = {
    "--type=renderer": "renderer",
    "--type=": "browser helper",
    "--remote-debugging-pipe": "browser",
    "run-driver": "driver",
    "scripts/main.js": "style compiler",
    "documents.worker": "document reader",
    "engine_child": "engine",
}
RUNS_AT_ONCE = 6
KILLS_PER_ROUND = 2  # a job is given up at its third lost attempt, as it should be
ROUND_SECONDS = 600
SCRIPTED = "<p>Hello</p><script>document.write('<input>')</script>"
FAINT = '<template><p>Faint</p></template><style lang="scss">$ink: #ccc; p { color: $ink; background: #fff }</style>'


def family_of(process):
    with suppress(psutil.NoSuchProcess):
        return [it for it in process.children(recursive=True) if not is_gone(it)]
    return []


def part_of(process):
    with suppress(psutil.Error):
        command = " ".join(process.cmdline())
        return next((part for word, part in PARTS.items() if word in command), None)
    return None


class RandomKills:
    """It kills only the commands that it started, which it then starts again, and their descendants."""

    def __init__(self, studio, seed):
        self.studio, self.random = studio, random.Random(seed)
        self.kills, self.wrong, self.runs = Counter(), [], 0
        self._numbers = count()
        studio.environment["A11Y_STUDIO_CHUNK_FILES"] = "2"
        self._pipeline = studio.pipeline()
        self._starters = {"server": studio.serve}
        if "REDIS_URL" in studio.environment:
            self._starters["worker"] = studio.worker
        self._running = {name: start() for name, start in self._starters.items()}
        sound = sound_pdf("Welcome.")
        self._kinds = [  # the files, and how many findings block
            ({"a.html": CLEAN}, 0),
            ({"a.html": NO_ALT, "b.html": SCRIPTED}, 2),
            ({"A.vue": FAINT}, 1),
            ({"a.pdf": sound}, 0),
            ({"a.pdf": faulty_pdf()}, 1),
            ({"a.html": NO_ALT, "b.html": CLEAN, "c.pdf": sound}, 1),  # in chunks
        ]
        self._verdicts = {}
        self._pause = 1.0

    def learn_verdicts(self):
        """With no kills. A later run must give the same status and the same findings."""
        sent = [self._send(kind) for kind in range(len(self._kinds))]
        for (files, blocking), (kind, trace) in zip(self._kinds, sent, strict=True):
            status, findings = self._verdicts[kind] = self._verdict_of(trace)
            assert status == ("blocked" if blocking else "passed"), (list(files), status)
            assert len(findings) >= blocking

    def round(self, runs=RUNS_AT_ONCE):
        began = time.monotonic()
        sent = [self._send(self.random.randrange(len(self._kinds))) for _ in range(runs)]
        for _ in range(KILLS_PER_ROUND):
            time.sleep(self.random.uniform(0, self._pause))
            self._kill_one(is_busy=not all(self._run(trace)["state"] in ("finished", "failed") for _, trace in sent))
        for kind, trace in sent:
            if (verdict := self._verdict_of(trace)) != self._verdicts[kind]:
                self.wrong.append((trace, verdict, self._run(trace)["error"]))
        self.runs += runs
        self._pause = min(3, (time.monotonic() - began) / 10)

    def _kill_one(self, is_busy):
        if not is_busy:
            return
        parts = defaultdict(list)
        for name, command in self._running.items():
            parts[name].append(root := psutil.Process(command.pid))
            for process in family_of(root):
                parts[part_of(process) or "other"].append(process)
        # Every part gets its turn, however few processes it has.
        part = min(sorted(parts), key=lambda it: self.kills[it] + 2 * self.random.random())
        with suppress(psutil.NoSuchProcess):
            self.random.choice(parts[part]).kill()
            self.kills[part] += 1
        if part in self._running:
            self._running[part].wait()
            self._running[part] = self._starters[part]()

    def _send(self, kind):
        trace = f"run-{next(self._numbers)}"
        self._pipeline.send(trace, self._kinds[kind][0])
        return kind, trace

    def _run(self, trace):
        return self._get(f"/traces/{trace}/runs/1")

    def _verdict_of(self, trace):
        deadline = time.monotonic() + ROUND_SECONDS
        while (run := self._run(trace))["state"] not in ("finished", "failed") and time.monotonic() < deadline:
            time.sleep(0.5)
        if run["state"] != "finished":
            return run["state"], []
        return run["status"], sorted(it["fingerprint"] for it in self._get(f"/traces/{trace}/runs/1/findings"))

    def _get(self, path):
        while True:
            try:
                return self._pipeline.request("GET", path)
            except httpx.HTTPStatusError as error:
                if error.response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                    raise
                time.sleep(1)
