"""Deadlines are meant for a machine with a core to spare. On a busy one, slow work is not hung work."""

import time

SAMPLE_SECONDS = 0.1  # of processor time: long enough to use up the head start that a waking thread gets
MOST = 40


def slowdown() -> float:
    """How many times longer work takes here just now than on a core of its own. It keeps one busy to find out."""
    began, used = time.monotonic(), time.thread_time()
    while time.thread_time() - used < SAMPLE_SECONDS:
        if time.monotonic() - began > SAMPLE_SECONDS * MOST:
            return MOST
    return max(1, round((time.monotonic() - began) / SAMPLE_SECONDS))
