"""Whole pages to which every probe applies, beside axe-core alone; and one page of 50,000 elements.

uv run python -m benchmarks.pages
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.axe_peer import measure_peer
from benchmarks.components import AUDIT
from benchmarks.measure import measure, verdict

COUNT = 12
COST_TARGET = 3
HUGE_ROWS = 10_000  # of five elements each
DEADLINE_SECONDS = 60
STYLES = """
body { font: 16px/1.5 sans-serif; margin: 0; color: #1f2933 } main { max-width: 960px; margin: auto }
header { position: sticky; top: 0; background: #fff; white-space: nowrap } html { scroll-padding-top: 80px }
nav a { display: inline-block; padding: 8px } a { color: #0b4f9e } a:hover { color: #062f5f }
a:focus, button:focus { outline: none; box-shadow: 0 0 0 3px #0b4f9e }
.hero { background: linear-gradient(#e3f0ff, #fff); padding: 32px } .card { overflow: hidden; padding: 16px }
@media (prefers-color-scheme: dark) { body, header, .hero { background: #111; color: #eee } a, a:hover { color: #9cf } }
"""
SCRIPT = "addEventListener('keydown', (event) => event.key == 'Escape' && (menu.hidden = true))"


def page(main: str) -> str:
    links = "".join(f'<a href="/{number}">Route {number}</a> ' for number in range(8))
    return f"""<!doctype html><html lang="en"><title>Ferries</title><link rel="stylesheet" href="site.css">
<a href="#main">Skip to content</a><header><nav>{links}</nav></header><ul id="menu" hidden><li>Fares</li></ul>
<main id="main"><h1 class="hero">Ferries to the islands</h1>{main}</main><script>{SCRIPT}</script></html>"""


def cards(first: int) -> str:
    return "".join(
        f"""<article class="card"><h2>Crossing {n}</h2><p>The boat leaves at nine, and is back in the evening.</p>
<ul><li>Cars</li><li>Bicycles</li><li>Freight</li></ul><a href="/c/{n}">Timetable for crossing {n}</a></article>"""
        for n in range(first, first + 50)
    )


def main() -> int:
    with tempfile.TemporaryDirectory() as typical, tempfile.TemporaryDirectory() as huge:
        for folder in (typical, huge):
            Path(folder, "site.css").write_text(STYLES)
        for number in range(COUNT):
            Path(typical, f"{number}.html").write_text(page(cards(number)))
        rows = "<tr><td>Oban</td><td>Mull</td><td><b>9:00</b></td></tr>" * HUGE_ROWS
        Path(huge, "huge.html").write_text(page(f"<table><tr><th>From</th><th>To</th><th>At</th></tr>{rows}</table>"))
        ours, peer, large = measure(AUDIT, Path(typical)), measure_peer(Path(typical)), measure(AUDIT, Path(huge))

    ratio, [result] = ours.seconds / peer.seconds, large.json["files"]
    is_whole = all(file["status"] == "audited" for file in ours.json["files"])
    figure = f"{ours.seconds:.1f} s against {peer.seconds:.1f} s for {COUNT} pages, {ratio:.1f}×"
    results = [
        verdict("whole pages", figure, is_whole and ratio <= COST_TARGET),
        verdict(
            "50,000 elements",
            f"{result['status']} in {large.seconds:.0f} s. {result['error'] or ''}",
            result["status"] != "failed" and large.seconds < DEADLINE_SECONDS,
        ),
    ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
