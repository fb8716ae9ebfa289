"""Proves fixes on one page, in each of its variants."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from audits.engine.browser.pool import Stage
from audits.engine.browser.tab import Tab
from audits.engine.config import Config, config_for
from audits.engine.edits.model import Aspect, Edit, Fix
from audits.engine.edits.patching import by_file, patched
from audits.engine.errors import PageLost
from audits.engine.fixes.proof.differences import Difference, Differences
from audits.engine.fixes.proof.project_code import ProjectCode
from audits.engine.fixes.proof.selectors import RuleIndex
from audits.engine.fixes.proof.snapshot import Key, Snapshot, keys_of, take_snapshot
from audits.engine.limits import MAX_RESOURCE_BYTES, MAX_VARIANTS, MOST_LOSSES
from audits.engine.markup.dialects import choose_dialect
from audits.engine.markup.scene import Scene
from audits.engine.markup.staging import scenes_of
from audits.engine.pipeline.usage_index import STYLE_SOURCE
from audits.engine.rules.unseen import unseen_in
from audits.engine.source import SourceText
from audits.engine.workspace import CONTENT, ProjectFiles, Workspace

Scanned = TypeVar("Scanned")
VERSIONS_KEPT = 4
UNSTEADY = "the parts of the page that differ each time it loads"


class Change:
    """Findings with one cause ask for the very same edits, which stand or fall together."""

    def __init__(self, fix: Fix) -> None:
        self.edits, self.aspects = fix.edits, set(fix.may_change)
        self.places: set[tuple[str, int]] = set()  # of the findings' elements
        self.not_compared: dict[str, None] = {}
        self.refusal: str | None = None
        self.is_refusal_lasting = False

    def refuse(self, difference: Difference) -> None:
        self.refusal, self.is_refusal_lasting = difference.description, difference.is_lasting

    @property
    def recolours(self) -> bool:
        return bool(self.aspects & {"colour", "background"})

    def is_about(self, path: str, start: int, end: int) -> bool:
        """Whether the start tag with this span is one that it edits, or whose finding it fixes."""
        edits_tag = any(it.path == path and start < it.end and it.start < end for it in self.edits)
        return edits_tag or (path, start) in self.places


class Edited(Workspace):
    """A workspace with edits made in memory. It shares what the other has parsed."""

    def __init__(self, base: Workspace, edits: Mapping[str, Sequence[Edit]]) -> None:
        super().__init__(base.root)
        self._base, self.files_read = base, base.files_read
        self._files = {path: patched(base.read(path), it) for path, it in edits.items()}

    def read(self, path: str, limit: int = MAX_RESOURCE_BYTES) -> bytes:
        return self._files.get(path) or self._base.read(path, limit)

    def source(self, path: str) -> SourceText:
        return super().source(path) if path in self._files else self._base.source(path)

    def scan(self, source: SourceText, scanner: Callable[[SourceText], Scanned]) -> Scanned:
        return super().scan(source, scanner) if source.path in self._files else self._base.scan(source, scanner)

    def files_ending(self, ending: str) -> list[str]:
        return self._base.files_ending(ending)

    def answer(self, question: str) -> str:
        """Built styles are remembered by these, so those of an edited file must differ."""
        is_edited = question.removeprefix(f"{CONTENT}:") in self._files
        return super().answer(question) if is_edited else self._base.answer(question)


class Camera:
    """Takes snapshots on one stage, whose tabs keep the stylesheets that they have loaded."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._tab: Tab | None = None
        self._sheet_edits: list[Edit] = []

    async def take(self, version: "Version", number: int, indexes: list[RuleIndex]) -> Snapshot:
        for _ in range(MOST_LOSSES - 1):
            with suppress(PageLost):
                return await self._take(version, number, indexes)
        return await self._take(version, number, indexes)

    async def _take(self, version: "Version", number: int, indexes: list[RuleIndex]) -> Snapshot:
        scene = version.scenes[number]
        if not scene.runs_scripts:
            if self._tab and version.sheet_edits != self._sheet_edits:
                self._tab.forget_files()
            self._sheet_edits = version.sheet_edits
        async with self._stage.showing(scene, version.project) as tab:
            self._tab = self._tab if scene.runs_scripts else tab
            return await take_snapshot(tab, scene, version.keys[number], indexes)


class Version:
    """The page with some changes made."""

    def __init__(self, page: "PageProof", changes: list[Change]) -> None:
        edits = by_file(edit for change in changes for edit in change.edits)
        self.changes = changes
        self.sheet_edits = [edit for path, some in edits.items() if STYLE_SOURCE.search(path) for edit in some]
        self.project = project = ProjectFiles(Edited(page.workspace, edits))
        dialect = choose_dialect(page.path, project, page.dialect)
        template = dialect.read(project.required_source(page.path), project)
        own_sheets = {sheet.path for view in template.views for sheet in view.stylesheets if sheet.path}
        self.parts = {page.path, *template.includes, *template.layouts, *own_sheets}
        self.scenes = list(islice(scenes_of(page.path, template, dialect, page.config, project), MAX_VARIANTS))
        self.keys = [keys_of(scene, edits) for scene in self.scenes]
        self.snapshots: dict[int, Snapshot] = {}

    def counterpart(self, other: "Version", number: int) -> int:
        """Its variant that takes the same branches as the other's."""
        if len(self.scenes) == len(other.scenes):
            return number
        keys = set(other.keys[number])
        return min(range(len(self.scenes)), key=lambda at: len(keys.symmetric_difference(self.keys[at])))


class PageProof:
    def __init__(self, path: str, workspace: Workspace, config: Config, dialect: str | None, code: ProjectCode) -> None:
        self.path, self.workspace, self.dialect = path, workspace, dialect
        self.config = config_for(path, ProjectFiles(workspace), config)
        self._original = self._proven = Version(self, [])
        self._indexes = code.indexes_for(self._original.parts)
        self._recent: dict[frozenset[Change], Version] = {}
        self._harmed = 0  # the variant that last showed harm, which is the likeliest to show it again
        self._unsteady: dict[int, set[Hashable]] = {}  # by variant, once it has been loaded twice

    def keep_to(self, changes: list[Change]) -> None:
        """Starts again if something that was proven here has since been turned down elsewhere."""
        if not set(self._proven.changes) <= set(changes):
            self._proven = self._original

    def _version(self, changes: list[Change]) -> Version:
        """Halving and starting again come back to versions whose snapshots have been taken."""
        key = frozenset(changes)
        self._recent[key] = version = self._recent.pop(key, None) or Version(self, changes)
        self._recent = dict(list(self._recent.items())[-VERSIONS_KEPT:])
        return version

    async def prove(self, changes: list[Change], camera: Camera) -> None:
        """Adds the changes to those proven so far. Each one that does harm gets a refusal.

        A change to the harmed element is tried alone first. Only if that is not the cause does halving look for it.
        """
        changes = [it for it in changes if not it.refusal and it not in self._proven.changes]
        changes = [it for it in changes if self._variants_with(it)]
        if not changes:
            return
        version = self._version(self._proven.changes + changes)
        harm = await self._first_harm(version, changes, camera)
        if harm is None:
            self._proven = version
        elif any(it.refusal for it in changes):
            await self.prove(changes, camera)
        elif len(changes) == 1:
            changes[0].refuse(harm)
        else:
            if suspect := self._change_to(harm.about[0], changes):
                await self.prove([suspect], camera)
            middle = 0 if suspect and suspect.refusal else len(changes) // 2
            await self.prove(changes[:middle], camera)
            await self.prove(changes[middle:], camera)

    def _change_to(self, key: Key, changes: list[Change]) -> Change | None:
        scene, keys = self._original.scenes[self._harmed], self._original.keys[self._harmed]
        if key not in keys:
            return None
        span = scene.span_of(scene.elements[keys.index(key)])
        return next((it for it in changes if it.is_about(*span)), None)

    def _variants_with(self, change: Change) -> list[int]:
        return [at for at, scene in enumerate(self._original.scenes) if change.recolours or _shows(scene, change)]

    async def _first_harm(self, version: Version, changes: list[Change], camera: Camera) -> Difference | None:
        shown = defaultdict(list)
        for change in changes:
            for number in self._variants_with(change):
                shown[number].append(change)
        order = sorted(shown, key=lambda it: (it != self._harmed, it))
        # All of one version first, so that an edited stylesheet is loaded once.
        earlier = {number: self._proven.counterpart(self._original, number) for number in order}
        befores = {number: await self._snapshot(self._proven, at, camera) for number, at in earlier.items()}
        for number, before in befores.items():
            after = await self._snapshot(version, version.counterpart(self._original, number), camera)
            found = list(self._differences(before, after, number, shown[number]))
            phrases = unseen_in(before.scene, self._proven.project)
            if found and self._refuse_plain_causes(found, number, shown[number]):
                return found[0]
            if found and before.scene.runs_scripts:
                if self._unsteady.get(number, True):
                    again = await camera.take(self._proven, earlier[number], self._indexes)
                    self._unsteady[number] = {it.about for it in self._differences(before, again, number, [])}
                found = [it for it in found if it.about not in self._unsteady[number]]
                phrases.append(UNSTEADY)
            if found:
                self._harmed = number
                return found[0]
            for change in shown[number]:
                change.not_compared |= dict.fromkeys(
                    [*phrases, *_unseen_components(self._original.scenes[number], change)]
                )
        return None

    def _refuse_plain_causes(self, found: list[Difference], number: int, changes: list[Change]) -> bool:
        """A renamed element that a selector loses needs no halving, which costs a snapshot at each step."""
        scene = self._original.scenes[number]
        elements = dict(zip(self._original.keys[number], scene.elements, strict=True))
        for difference in (it for it in found if it.unmatched in elements):
            path, start, _ = scene.span_of(elements[difference.unmatched])
            for change in (it for it in changes if "tag" in it.aspects and not it.refusal):
                if any((it.path, it.start) == (path, start + 1) for it in change.edits):
                    change.refuse(difference)
        return any(it.refusal for it in changes)

    async def _snapshot(self, version: Version, number: int, camera: Camera) -> Snapshot:
        if number not in version.snapshots:
            version.snapshots[number] = await camera.take(version, number, self._indexes)
        return version.snapshots[number]

    def _differences(self, before: Snapshot, after: Snapshot, number: int, changes: list[Change]) -> Differences:
        scene = self._original.scenes[number]
        declared: dict[Key, set[Aspect]] = defaultdict(set)
        for element, key in zip(scene.elements, self._original.keys[number], strict=True):
            span = scene.span_of(element)
            for change in changes if key in before.nodes else ():
                if change.is_about(*span):
                    declared[key] |= change.aspects
        anywhere = {aspect for change in changes for aspect in change.aspects}
        rendered = set(self._proven.project.paths_read)
        if before.scene.missing_sheets:  # one of them may not have been built
            rendered = {it for it in rendered if not it.endswith((".scss", ".sass", ".less"))}
        return Differences(before, after, dict(declared), anywhere, self._indexes, rendered)


def _unseen_components(scene: Scene, change: Change) -> list[str]:
    """A component may set its own role and states, and a part of a page is laid out by the page that uses it."""
    phrases = []
    for element in scene.elements:
        if element.start_tag is None or not change.is_about(*scene.span_of(element)):
            continue
        name = element.start_tag.name
        if change.aspects & {"role", "focus", "exposure"} and ("-" in name or name.lower() != element.tag):
            phrases.append(f"the role and attributes that <{name}> gives itself")
        is_outermost = scene.is_template and not scene.is_page and element.parent is scene.document.root
        if is_outermost and "layout" in change.aspects:
            phrases.append(f"the layout of the pages that use {posixpath.basename(scene.path)}")
    return phrases


def _shows(scene: Scene, change: Change) -> bool:
    spans = (leaf.span for leaf in scene.variant.leaves)
    return any(it.path == span.path and span.start <= it.start <= span.end for span in spans for it in change.edits)
