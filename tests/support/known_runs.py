"""Runs of each kind, and the verdicts that a studio gives them when nothing troubles it."""

import time
from itertools import count

import httpx

from tests.support.faults import faulty_pdf, sound_pdf
from tests.support.samples import CLEAN, NO_ALT

ENDED = ("finished", "failed")
GIVE_UP_SECONDS = 1800
SCRIPTED = {
    "b.html": '<link rel="stylesheet" href="b.css"><p>Hello</p><script src="b.js"></script>',
    "b.css": "p { color: #ccc; background: #fff }",
    "b.js": "setTimeout(() => document.body.append(document.createElement('input')), 300)",
}
FAINT = '<template><p>Faint</p></template><style lang="scss">$ink: #ccc; p { color: $ink; background: #fff }</style>'


class KnownRuns:
    def __init__(self, studio, poll_seconds=1):
        studio.environment["A11Y_STUDIO_CHUNK_FILES"] = "2"
        self._pipeline, self._poll_seconds, self._numbers = studio.pipeline(), poll_seconds, count()
        sound = sound_pdf("Welcome.")
        self.kinds = [  # the files, and rules that they must fail
            ({"a.html": CLEAN}, set()),
            (SCRIPTED, {"color-contrast", "label"}),
            ({"A.vue": FAINT}, {"color-contrast"}),
            ({"a.pdf": sound}, set()),
            ({"a.pdf": faulty_pdf()}, set()),
            ({"a.html": NO_ALT, "b.html": CLEAN, "c.pdf": sound}, {"image-alt"}),  # in chunks
        ]
        self.verdicts, self.wrong, self.checked = {}, [], 0

    def learn_verdicts(self):
        for kind, trace in self.send_each():
            status, findings = self.verdicts[kind] = self._verdict_of(trace)
            assert status in ("passed", "warned", "blocked"), self._run(trace)
            assert self.kinds[kind][1] <= {rule for rule, *_ in findings}, findings
        assert {"passed", "blocked"} <= {status for status, _ in self.verdicts.values()}

    def send_each(self):
        return [self.send(kind) for kind in range(len(self.kinds))]

    def send(self, kind):
        trace = f"run-{next(self._numbers)}"
        self._pipeline.send(trace, self.kinds[kind][0])
        return kind, trace

    def check(self, sent):
        """Each must end with the status and the findings of its kind."""
        for kind, trace in sent:
            self.checked += 1
            if (verdict := self._verdict_of(trace)) != self.verdicts[kind]:
                self.wrong.append((trace, self.verdicts[kind], verdict, self._run(trace)["error"]))

    def state_of(self, trace):
        return self._run(trace)["state"]

    def wait_until(self, trace, *states):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while (run := self._run(trace))["state"] not in states and time.monotonic() < deadline:
            time.sleep(self._poll_seconds)
        return run

    def _run(self, trace):
        return self._get(f"/traces/{trace}/runs/1")

    def _verdict_of(self, trace):
        if (run := self.wait_until(trace, *ENDED))["state"] != "finished":
            return run["state"], []
        findings = self._get(f"/traces/{trace}/runs/1/findings")
        return run["status"], sorted((it["ruleId"], it["path"], it["fingerprint"]) for it in findings)

    def _get(self, path):
        """Like a pipeline, it asks again while the studio is busy or its database is coming back."""
        for _ in range(60):
            try:
                return self._pipeline.request("GET", path)
            except httpx.HTTPStatusError as error:
                if error.response.is_client_error and error.response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                    raise
            time.sleep(1)
        return self._pipeline.request("GET", path)
