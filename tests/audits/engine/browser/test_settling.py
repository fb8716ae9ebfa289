"""A page is audited once its timers and requests have run their course, however fast the machine is."""

import asyncio

from audits.engine.browser.tab import Tab
from audits.engine.errors import TimedOut
from audits.engine.options import AuditOptions
from audits.engine.pipeline.examiner import Examiner
from tests.support.markup import page

FAULT = "(spot.innerHTML = '<button></button>')"
SHOWS_THE_FAULT = {
    "timer": f"setTimeout(() => {FAULT}, 4000)",
    "text": f'setTimeout("{FAULT}", 300)',
    "request": f"setTimeout(() => fetch('data.json').then(it => it.json()).then(() => setTimeout(() => {FAULT}, 900)))",
    "module": "setTimeout(() => import('./late.js'), 2000)",
    "date": f"const end = Date.now() + 3000; setInterval(() => new Date() >= end && !spot.innerHTML && {FAULT}, 250)",
    "animation": f"(function draw() {{ setTimeout(draw) }})(); setTimeout(() => {FAULT}, 4500)",
    "polling": f"(function ask() {{ fetch('data.json').then(ask) }})(); setTimeout(() => {FAULT}, 3000)",
    "after-an-error": f"setTimeout(() => missing(), 10); setTimeout(() => {FAULT}, 20)",
    "loading": f"spot.textContent = 'Loading…'; setTimeout(() => {FAULT}, 20_000)",
}
IS_SOUND = {
    "named-late": f"{FAULT}; setTimeout(() => (spot.firstChild.textContent = 'Book'), 3000)",
    "cleared": f"clearTimeout(setTimeout(() => {FAULT}, 300))",
    "session-end": f"setTimeout(() => {FAULT}, 600_000)",
    "clock": "setInterval(() => (spot.textContent = new Date().toISOString()), 1000)",
    "in-time": f"const late = setTimeout(() => {FAULT}, 1); fetch('data.json').then(() => clearTimeout(late))",
}
TRAP = """<label>Code <input id="code"></label><a href="/pay">Pay</a>
<script>code.addEventListener("keydown", (event) => event.key == "Tab" && event.preventDefault())</script>"""


def serious(result):
    return result.error or [it.rule_id for it in result.violations if it.severity != "low"]


def test_what_timers_and_requests_render_is_audited(audit):
    scripts = SHOWS_THE_FAULT | IS_SOUND
    files = {f"{name}.html": page(f'<div id="spot"></div><script>{it}</script>') for name, it in scripts.items()}

    results = audit(files, {"data.json": "[]", "late.js": FAULT})

    assert {name: serious(results[f"{name}.html"]) for name in scripts} == {
        name: ["button-name"] if name in SHOWS_THE_FAULT else [] for name in scripts
    }


def test_the_deadline_is_for_each_step_so_a_slow_machine_finds_the_same(audit, monkeypatch):
    call, loop_time, delay = Tab.call, asyncio.BaseEventLoop.time, [0]

    async def slowly(self, *arguments):
        delay[0] += 5
        return await call(self, *arguments)

    monkeypatch.setattr(Tab, "call", slowly)
    monkeypatch.setattr(asyncio.BaseEventLoop, "time", lambda self: loop_time(self) + delay[0])

    assert serious(audit({"a.html": page(TRAP)})["a.html"]) == ["keyboard-trap"]
    assert delay[0] > AuditOptions().file_deadline


def test_a_time_out_is_tried_again_with_more_time_and_never_cached(audit, monkeypatch, tmp_path_factory):
    examine, deadlines = Examiner.examine_scene, []

    async def busy_three_times(self, *arguments):
        deadlines.append(self.options.file_deadline)
        if len(deadlines) <= 3:
            raise TimedOut("Too slow.")
        await examine(self, *arguments)

    monkeypatch.setattr(Examiner, "examine_scene", busy_three_times)
    monkeypatch.setattr("audits.engine.pipeline.failures.slowdown", lambda: 3)
    folder = str(tmp_path_factory.mktemp("cache"))

    first, second = (audit({"a.html": "<input>"}, cache_folder=folder)["a.html"] for _ in range(2))

    assert (first.status, first.error, serious(second)) == ("failed", "Too slow.", ["label"])
    assert deadlines == [60, 360, 60, 360]
