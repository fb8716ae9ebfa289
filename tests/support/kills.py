"""Runs with known verdicts, sent to a studio whose processes are killed at random."""

import random
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial

import psutil

from tests.support.faults import Deployment, is_gone
from tests.support.known_runs import ENDED, KnownRuns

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
    """It kills only what was started for this studio, and starts again what a service manager would."""

    def __init__(self, studio, seed):
        self.studio, self.random = studio, random.Random(seed)
        self.runs, self.kills = KnownRuns(studio), Counter()
        self._starters = {"server": studio.serve}
        if "REDIS_URL" in studio.environment:
            self._starters["worker"] = studio.worker
        self._running = {name: start() for name, start in self._starters.items()}
        self.runs.learn_verdicts()

    def round(self, size=RUNS_AT_ONCE):
        sent = [self.runs.send(self.random.randrange(len(self.runs.kinds))) for _ in range(size)]
        # A kill follows the start of a run, so that it meets work under way however slow the machine is.
        for _, trace in sorted(self.random.choices(sent, k=KILLS_PER_ROUND), key=sent.index):
            self.runs.wait_until(trace, "running", *ENDED)
            time.sleep(self.random.random())
            if any(self.runs.state_of(trace) not in ENDED for _, trace in reversed(sent)):
                self._kill_one()
        self.runs.check(sent)

    def _kill_one(self):
        blows = defaultdict(list)
        for name, command in self._running.items():
            blows[name].append(partial(self._kill_and_restart, name))
            for process in family_of(psutil.Process(command.pid)):
                blows[part_of(process) or "other"].append(process.kill)
        if isinstance(studio := self.studio, Deployment):
            blows["Redis"].append(lambda: (studio.kill_redis(), studio.start_redis()))
            blows["PostgreSQL"].append(lambda: (studio.kill_postgresql(), studio.start_postgresql()))
        # Every part gets its turn, however few processes it has.
        part = min(sorted(blows), key=lambda it: self.kills[it] + 1.5 * self.random.random())
        with suppress(psutil.NoSuchProcess):
            self.random.choice(blows[part])()
            self.kills[part] += 1

    def _kill_and_restart(self, name):
        self._running[name].kill()
        self._running[name].wait()
        self._running[name] = self._starters[name]()
