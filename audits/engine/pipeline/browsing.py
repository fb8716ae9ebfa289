"""The part of an audit that needs the browser. An audit that the cache answers never imports it."""

import asyncio
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from audits.engine.browser.pool import Chromium, Stage
from audits.engine.config import config_for
from audits.engine.errors import AuditError
from audits.engine.markup.staging import scenes_of
from audits.engine.options import AuditOptions
from audits.engine.pipeline.examiner import Examiner
from audits.engine.pipeline.failures import failing_alone, with_more_tries
from audits.engine.pipeline.markup_batch import MarkupBatch
from audits.engine.rules.page_script import page_script
from audits.engine.sightings import Examination
from audits.engine.workspace import ProjectFiles

MAX_STAGES = 4
FILES_PER_STAGE = 8  # below this, opening another page costs more than it saves


class Browsing:
    """Chromium, and the event loop that drives it."""

    def __init__(self) -> None:
        self.runner = asyncio.Runner()
        self.chromium = Chromium(page_script)
        self._has_started = False

    def close(self) -> None:
        with self.runner:
            self.runner.run(self.chromium.close())

    def examine(self, batch: MarkupBatch, paths: list[str]) -> None:
        try:
            self.runner.run(self._examine(batch, paths))
        except ExceptionGroup as errors:
            # Not `except*`: before Python 3.11.4, what it raises comes out in a group again.
            if all(isinstance(error, AuditError) for error in errors.exceptions):
                raise errors.exceptions[0] from None
            raise

    async def _examine(self, batch: MarkupBatch, paths: list[str]) -> None:
        if not self._has_started:
            await self._start(batch, paths[0])
        queue = _by_layout(batch, paths)
        async with asyncio.TaskGroup() as group:
            for _ in range(min(MAX_STAGES, os.cpu_count() or 1, -(-len(paths) // FILES_PER_STAGE))):
                group.create_task(self._work(batch, queue))

    async def _start(self, batch: MarkupBatch, path: str) -> None:
        """Builds the app's styles while the browser starts. Nothing else touches the workspace meanwhile."""
        building = asyncio.create_task(asyncio.to_thread(_build_styles, batch, path))
        try:
            await self.chromium.open(lambda _processes: asyncio.sleep(0))
        finally:
            await building
        self._has_started = True

    async def _work(self, batch: MarkupBatch, queue: Iterator[str]) -> None:
        async with self.chromium.stage(batch.options.file_deadline) as stage:
            for path in queue:
                await with_more_tries(partial(_examine_file, batch, path, stage), batch.options)
                batch.report(path)


def _by_layout(batch: MarkupBatch, paths: list[str]) -> Iterator[str]:
    """Pages with one layout follow each other, so its stylesheets stay loaded. Those due a view keep their turn."""
    first, groups = batch.options.views, defaultdict(list)
    for path in paths[first:]:
        groups[frozenset(batch.examinations[path].layouts)].append(path)
    return chain(paths[:first], *groups.values())


def _build_styles(batch: MarkupBatch, path: str) -> None:
    with suppress(Exception):  # the file's own audit meets the same error, and reports it
        (_, dialect, template), project = batch.prepared[path], ProjectFiles(batch.workspace)
        next(scenes_of(path, template, dialect, config_for(path, project, batch.config), project))


async def _examine_file(batch: MarkupBatch, path: str, stage: Stage, options: AuditOptions) -> Examination:
    if path not in batch.prepared:
        batch.examinations[path] = batch.read_file(path)
    examination = batch.examinations[path]
    if not examination.failure:
        project, dialect, template = batch.prepared.pop(path)
        stage.deadline = options.file_deadline
        examiner = Examiner(examination, project, batch.photographer, options)
        with failing_alone(examination):
            await examiner.examine(template, dialect, config_for(path, project, batch.config), stage)
    return examination
