from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec.structs import replace

from audits.engine.auditor import Auditor, add_missing_digests
from audits.engine.chunks.messages import Outline, Part, Seen
from audits.engine.config import load_config
from audits.engine.documents.batch import read_documents
from audits.engine.documents.formats import kind_of
from audits.engine.documents.model import DocumentOptions, Reading
from audits.engine.findings import Audit
from audits.engine.options import AuditOptions
from audits.engine.pipeline.markup_batch import MarkupBatch
from audits.engine.sightings import Examination, Key, Sighting
from audits.engine.walk import walk
from audits.engine.workspace import Workspace

FILES_PER_WORKSPACE = 500  # it remembers every source that it has read


class Steps:
    def __init__(self, auditor: Auditor, options: AuditOptions, on_file: Callable[[], None]) -> None:
        self._auditor = auditor
        self._options = options
        self._on_file = on_file

    def outline(self, root: Path, markup: Sequence[str]) -> Outline:
        """All of the audit's files are under `root`."""
        outline = Outline(walked=list(walk(root, root, Workspace.of_everything(root).tracked)))
        for start in range(0, len(markup), FILES_PER_WORKSPACE):
            batch = self._batch(Workspace(root, walked=outline.walked), markup[start : start + FILES_PER_WORKSPACE])
            for examination in batch.read():
                outline.included |= examination.includes
                if examination.failure:
                    outline.unreadable.add(examination.path)
            self._on_file()
        return outline

    def examine_markup(self, workspace: Workspace, paths: Sequence[str]) -> Part:
        batch = self._batch(workspace, paths)
        examinations = batch.examine_each()
        photographer = batch.photographer
        seen = Seen(
            examinations=list(map(_for_the_join, examinations)),
            views=photographer.views,
            boxes={path: list(boxes.items()) for path, boxes in photographer.boxes.items()},
        )
        return Part(packed=seen.packed(), markup_pictures=list(photographer.of_findings.items()))

    def examine_documents(self, workspace: Workspace, paths: Sequence[str], processes: int) -> Part:
        language = load_config(workspace, self._options).default_language
        settings = DocumentOptions(pictures=self._options.pictures, default_language=language)

        def read(path: str) -> list[Reading]:
            self._on_file()
            return list(read_documents(workspace, [path], settings))  # singly, so that its process stays warm

        with ThreadPoolExecutor(processes) as threads:
            readings = [reading for found in threads.map(read, paths) for reading in found]
        pictures = {name: picture for reading in readings for name, picture in reading.pictures.items()}
        return Part(packed=Seen(documents=[it.result for it in readings]).packed(), document_pictures=pictures)

    def join(self, workspace: Workspace, paths: Sequence[str], parts: Iterable[Part]) -> Audit:
        """`parts` come in the order of their files. This also examines the includes that no page could show."""
        batch = self._batch(workspace, [path for path in paths if not kind_of(path)])
        documents = Audit(files=[])
        shared: dict[Key, Sighting] = {}
        for part in parts:
            seen = part.unpacked()
            batch.examinations |= {it.path: _sharing(it, shared) for it in seen.examinations}
            batch.photographer.adopt(part.markup_pictures)
            batch.photographer.views |= seen.views
            batch.photographer.boxes |= {path: dict(boxes) for path, boxes in seen.boxes.items()}
            documents.files += seen.documents
            documents.pictures |= part.document_pictures
        markup = batch.run()
        order = {path: number for number, path in enumerate(paths)}
        files = sorted(markup.files + documents.files, key=lambda file: order[file.path])
        add_missing_digests(files, workspace)
        return Audit(files=files, pictures=markup.pictures | documents.pictures, views=markup.views)

    def _batch(self, workspace: Workspace, paths: Sequence[str]) -> MarkupBatch:
        return self._auditor.batch(workspace, paths, self._options, lambda _path, _status: self._on_file())


def _for_the_join(examination: Examination) -> Examination:
    """Without what only repairs and the cache need. Lone surrogates are replaced as a fingerprint replaces them."""
    sightings = [
        replace(it, fixes=[], likeness=it.likeness.encode(errors="replace").decode()) for it in examination.sightings
    ]
    return replace(examination, sightings=sightings, answers={})


def _sharing(examination: Examination, shared: dict[Key, Sighting]) -> Examination:
    """Thousands of pages see a layout's faults alike, and one copy of each will do for all."""
    for number, sighting in enumerate(examination.sightings):
        if sighting.holder != examination.path:
            if shared.get(sighting.key) != sighting:
                shared[sighting.key] = sighting
            examination.sightings[number] = shared[sighting.key]
    return examination
