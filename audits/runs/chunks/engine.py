"""The engine's three steps for a large run: outline it, examine a chunk, join the chunks."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec.structs import replace

from audits.engine.auditor import Auditor
from audits.engine.cache import Cache
from audits.engine.config import load_config
from audits.engine.documents.batch import read_documents
from audits.engine.documents.formats import kind_of
from audits.engine.documents.model import DocumentOptions, Reading
from audits.engine.findings import Audit
from audits.engine.limits import MAX_PICTURES_PER_FILE
from audits.engine.markup_batch import MarkupBatch
from audits.engine.options import AuditOptions
from audits.engine.photographer import Photographer
from audits.engine.sightings import Examination, Key, Sighting
from audits.engine.walk import walk
from audits.engine.workspace import Workspace
from audits.runs.chunks.messages import Outline, Part, Seen
from audits.runs.chunks.workspaces import ListedWorkspace

FILES_PER_WORKSPACE = 500  # it remembers every source that it has read
LOST_BROWSER = "The browser lost the page"

Alive = Callable[[], None]  # tells the worker that the engine is not stuck


def lost_browser(errors: Iterable[str | None]) -> bool:
    """The browser may have been killed, which is no file's fault. So such an audit gets a second try."""
    return any(error and error.startswith(LOST_BROWSER) for error in errors)


class ChunkAuditor(Auditor):
    def outline(self, root: Path, paths: Sequence[str], options: AuditOptions, alive: Alive) -> Outline:
        """All of the run's files are under `root`."""
        outline = Outline(walked=list(walk(root, root)))
        for start in range(0, len(paths), FILES_PER_WORKSPACE):
            workspace = ListedWorkspace(root, outline.walked)
            batch = self._batch(workspace, paths[start : start + FILES_PER_WORKSPACE], options, alive)
            for examination in batch.read():
                outline.included |= examination.includes
                if examination.failure:
                    outline.unreadable.add(examination.path)
            alive()
        return outline

    def examine_markup(self, workspace: Workspace, paths: Sequence[str], options: AuditOptions, alive: Alive) -> Part:
        batch = self._batch(workspace, paths, options, alive)
        examinations = self._runner.run(batch.examine_each())
        if lost_browser(it.failure for it in examinations):
            batch = self._batch(workspace, paths, options, alive)
            examinations = self._runner.run(batch.examine_each())
        photographer = batch.photographer
        seen = Seen(
            examinations=list(map(_for_the_join, examinations)),
            views=photographer.views,
            boxes={path: list(boxes.items()) for path, boxes in photographer.boxes.items()},
        )
        return Part(packed=seen.packed(), markup_pictures=list(photographer.of_findings.items()))

    def examine_documents(
        self, workspace: Workspace, paths: Sequence[str], options: AuditOptions, alive: Alive, readers: int
    ) -> Part:
        language = load_config(workspace, options).default_language
        settings = DocumentOptions(pictures=options.pictures, default_language=language)

        def read(path: str) -> list[Reading]:
            alive()
            return list(read_documents(workspace, [path], settings))  # singly, so that its process stays warm

        with ThreadPoolExecutor(readers) as threads:
            readings = [reading for found in threads.map(read, paths) for reading in found]
        pictures = {name: picture for reading in readings for name, picture in reading.pictures.items()}
        return Part(packed=Seen(documents=[it.result for it in readings]).packed(), document_pictures=pictures)

    def join(
        self,
        workspace: Workspace,
        paths: Sequence[str],
        options: AuditOptions,
        alive: Alive,
        parts: Iterable[Part],
    ) -> Audit:
        """Also examines the includes that no page could show."""
        examined, album, documents = _Examined(options, workspace), _Album(options), Audit(files=[])
        for part in parts:
            seen = part.unpacked()
            examined.add(seen.examinations)
            album.add(part, seen)
            documents.files += seen.documents
            documents.pictures |= part.document_pictures
        batch = self._batch(workspace, [path for path in paths if not kind_of(path)], options, alive)
        batch.cache, batch.photographer = examined, album
        markup = self._runner.run(batch.run())
        order = {path: number for number, path in enumerate(paths)}
        files = sorted(markup.files + documents.files, key=lambda file: order[file.path])
        return Audit(files=files, pictures=markup.pictures | documents.pictures, views=markup.views)

    def _batch(self, workspace: Workspace, paths: Sequence[str], options: AuditOptions, alive: Alive) -> "_Batch":
        config, cache = load_config(workspace, options), Cache(options, workspace)
        return _Batch(workspace, paths, options, config, cache, self._chromium, lambda _path, _status: alive())


class _Batch(MarkupBatch):
    def read(self) -> list[Examination]:
        self.examinations = {path: self._read(path) for path in self.paths}
        return list(self.examinations.values())

    async def examine_each(self) -> list[Examination]:
        examinations = self.read()
        await self._examine(list(self.paths))
        return examinations


class _Examined(Cache):
    """Gives a batch what the chunks saw."""

    def __init__(self, options: AuditOptions, workspace: Workspace) -> None:
        super().__init__(options, workspace)
        self._examinations: dict[str, Examination] = {}
        self._shared: dict[Key, Sighting] = {}

    def add(self, examinations: list[Examination]) -> None:
        for examination in examinations:
            examination.sightings = [
                it if it.holder == examination.path else self._once(it) for it in examination.sightings
            ]
            self._examinations[examination.path] = examination

    def get(self, path: str, workspace: Workspace) -> Examination | None:
        return self._examinations.get(path)

    def _once(self, sighting: Sighting) -> Sighting:
        """Thousands of pages see a layout's faults alike, and one copy will do for all."""
        if self._shared.get(sighting.key) != sighting:
            self._shared[sighting.key] = sighting
        return self._shared[sighting.key]


class _Album(Photographer):
    """Of the chunks' pictures, keeps those that one photographer would have taken."""

    def add(self, part: Part, seen: Seen) -> None:
        for key, picture in part.markup_pictures:
            if key not in self.of_findings and self._taken[key[0]] < MAX_PICTURES_PER_FILE:
                self.of_findings[key] = picture
                self._taken[key[0]] += 1
        self.views |= seen.views
        self.boxes |= {path: dict(boxes) for path, boxes in seen.boxes.items()}


def _for_the_join(examination: Examination) -> Examination:
    """Without what only repairs and the cache need. Lone surrogates are replaced as a fingerprint replaces them."""
    sightings = [
        replace(it, fixes=[], likeness=it.likeness.encode(errors="replace").decode()) for it in examination.sightings
    ]
    return replace(examination, sightings=sightings, answers={})
