"""The program that the studio's child processes run. The last source stays read, for its next target."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from compare.engine.choices import with_choices
from compare.engine.comparer import Comparer
from compare.engine.opened import Opened
from compare.runs.excerpts import cited_cells, rows_of
from compare.runs.messages import CompareRequest, Excerpt, ExcerptRequest, Outcome, Progress, Request, Result
from compare.runs.summaries import summary_of
from studio.jobs.child import ChildRefused, Notify, answer_requests

TICK_SECONDS = 1
OFFERED_ROWS = 200


class Engine:
    def __init__(self) -> None:
        self._comparer: Comparer | None = None
        self._read: object = None  # what the comparer was made from
        self._progress = Progress("", "")

    def answer(self, message: Any, notify: Notify) -> Outcome | Excerpt:
        request: CompareRequest | ExcerptRequest = msgspec.convert(message, CompareRequest | ExcerptRequest)
        if not self._progress.scratch or not Path(self._progress.scratch).is_dir():
            tempfile.tempdir = self._progress.scratch = tempfile.mkdtemp(dir=request.scratch)
            self._read = None
        self._progress.stage = "Reading the source"
        with self._ticking(notify):
            comparer = self._with_source(request)
            if isinstance(request, CompareRequest):
                return self._compare(comparer, request)
            if not (excerpt := rows_of(comparer.source, request.sheet, request.first_row, request.last_row)):
                raise ChildRefused(comparer.source.envelope.error or "The file has no such sheet.")
            return excerpt

    def _with_source(self, request: Request) -> Comparer:
        wanted = (request.source, request.options.dates, request.options.decimal, request.options.encoding)
        if not self._comparer or self._read != wanted or self._comparer.source.envelope.status == "failed":
            if self._comparer:
                self._comparer.close()
            self._comparer, self._read = Comparer(request.source, Path(request.source_path), request.options), wanted
        self._comparer.options = request.options
        return self._comparer

    def _compare(self, comparer: Comparer, request: CompareRequest) -> Outcome:
        opened = [comparer.source]

        def on_read(file: Opened) -> None:
            opened.append(file)
            self._progress.stage = "Comparing"

        self._progress.stage = "Reading the target"
        comparer.cross_format = request.cross_format
        target = comparer.compare(request.target, Path(request.target_path), on_read)
        result = Result(comparer.source.envelope, target)
        if target.comparison and target.comparison.claims is not None:
            grids = next(file for file in opened if not file.narrative).grids
            result.claim_cells = [cited_cells(grids, claim.citations) for claim in target.comparison.claims]
            suggestions = (it for claim in target.comparison.claims for it in claim.suggestions)
            result.suggested_cells = {it.id: cited_cells(grids, it.citations) for it in suggestions}
            labels = [row[0] for grid in grids for row in grid.rows[:OFFERED_ROWS] if row[0]]
            result.columns = list(dict.fromkeys([*(name for grid in grids for name in grid.columns), *labels]))
        narratives: dict[str, bytes] = {
            it.envelope.role: msgspec.json.encode(it.narrative) for it in opened if it.narrative
        }
        return Outcome(summary_of(with_choices(target, request.choices)), msgspec.json.encode(result), narratives)

    @contextmanager
    def _ticking(self, notify: Notify) -> Iterator[None]:
        """Each report of progress is also the studio's chance to stop the work."""
        done = threading.Event()

        def tick() -> None:
            while not done.wait(TICK_SECONDS):
                notify(self._progress)

        notify(self._progress)
        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield
        finally:
            done.set()
            ticker.join()


if __name__ == "__main__":
    answer_requests(Engine().answer)
