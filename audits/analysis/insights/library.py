"""A set of audited files, with each fault given to the template that holds it, or else to its author."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Literal, NamedTuple, TypeVar

import msgspec

from audits.analysis.insights.facts import Fault, FileFacts
from audits.analysis.insights.scope import format_name
from audits.analysis.insights.settings import InsightSettings
from audits.engine.findings import FileStatus, Severity

Key = TypeVar("Key", bound=Hashable)
TemplateKind = Literal["document", "layout", "token"]


class Template(NamedTuple):
    kind: TemplateKind
    id: str  # the same in every run
    name: str


class Placed(msgspec.Struct, gc=False):
    file: FileFacts
    fault: Fault
    template: Template | None


class Library:
    """`severity` narrows the faults that are looked at. Scores stay those of the whole files."""

    def __init__(
        self, files: Sequence[FileFacts], settings: InsightSettings | None = None, severity: Severity | None = None
    ) -> None:
        self.files, self.settings, self.severity = files, settings or InsightSettings(), severity
        self.audited = [file for file in files if file.status != FileStatus.FAILED]
        self.scopes = Counter(file.scope for file in files)
        self.users: dict[Template, set[str]] = defaultdict(set)
        self._made_from = _document_templates(self.audited)
        self._inherited_by: dict[tuple[Template | None, str, str, str], set[str]] = defaultdict(set)
        for file in self.audited:
            self._note_what_it_shares(file)
        self._layouts = {template.name: template for template in self.users if template.kind == "layout"}
        self.faults = [
            Placed(file, fault, self._template_at_fault(file, fault))
            for file in self.audited
            for fault in file.faults
            if severity in (None, fault.severity)
        ]

    @cached_property
    def by_rule(self) -> dict[str, list[Placed]]:
        return grouped(self.faults, lambda it: it.fault.rule_id)

    @cached_property
    def by_origin(self) -> dict[tuple[str, Template | None], list[Placed]]:
        """What a template holds and what authors typed stay apart, even under one rule."""
        return {
            (rule_id, template): alike
            for rule_id, faults in self.by_rule.items()
            for template, alike in grouped(faults, lambda it: it.template).items()
        }

    def is_shared(self, files: int) -> bool:
        return files >= self.settings.thresholds.template_files

    def suspect(self, file: FileFacts, fault: Fault) -> Template | None:
        """What would be at fault, if other files turn out to share it."""
        if fault.token:
            return _token(fault.token)
        if fault.inherited_from:
            return self._made_from.get(file.path)
        return _layout(file.path) if fault.reaches else None

    def _note_what_it_shares(self, file: FileFacts) -> None:
        for path in file.uses:
            self.users[_layout(path)].add(file.path)
        if made_from := self._made_from.get(file.path):
            self.users[made_from].add(file.path)
        for fault in file.faults:
            if fault.token:
                self.users[_token(fault.token)].update((file.path, *fault.reaches))
            if fault.reaches:
                self.users[_layout(file.path)].update(fault.reaches)
            if fault.inherited_from:
                self._inherited_by[made_from, fault.rule_id, fault.inherited_from, fault.element].add(file.path)

    def _template_at_fault(self, file: FileFacts, fault: Fault) -> Template | None:
        if fault.token and self.is_shared(len(self.users[_token(fault.token)])):
            return _token(fault.token)
        if fault.inherited_from:
            # Authors edit their own footers too. Only what the template's other files also have is the template's.
            made_from = self._made_from.get(file.path)
            alike = self._inherited_by[made_from, fault.rule_id, fault.inherited_from, fault.element]
            return made_from if self.is_shared(len(alike)) else None
        if not (layout := self._layouts.get(file.path)):
            return None
        # A fault that shows on one of an include's many pages comes from what that page passed in.
        return layout if self.is_shared(len(fault.reaches or self.users[layout])) else None


def grouped(faults: Iterable[Placed], key: Callable[[Placed], Key]) -> dict[Key, list[Placed]]:
    groups: dict[Key, list[Placed]] = defaultdict(list)
    for placed in faults:
        groups[key(placed)].append(placed)
    return groups


def files_of(faults: Iterable[Placed]) -> dict[str, FileFacts]:
    return {placed.file.path: placed.file for placed in faults}


def count_of(faults: Iterable[Placed]) -> int:
    return sum(placed.fault.count for placed in faults)


def _token(name: str) -> Template:
    return Template("token", f"token:{name}", name)


def _layout(path: str) -> Template:
    return Template("layout", f"layout:{path}", path)


def _document_templates(files: Sequence[FileFacts]) -> dict[str, Template]:
    """By path. A file that lost its template's name is still known by its styles, headers and masters."""
    documents = sorted(((it.path, it.scope.ui_type, it.document) for it in files if it.document), key=itemgetter(0))
    by_digest: dict[tuple[str, str | None], Template] = {}
    templates = {}
    for path, kind, facts in documents:
        if name := facts.template_name:
            templates[path] = Template("document", f"{kind}:{name.casefold()}", name)
            by_digest.setdefault((kind, facts.template_digest), templates[path])
    spellings = {template.id: template for template in reversed(templates.values())}
    for path, kind, facts in documents:
        if path not in templates and (digest := facts.template_digest):
            name = f"{format_name(kind)} template of {posixpath.basename(path)}"
            templates[path] = by_digest.setdefault((kind, digest), Template("document", f"{kind}#{digest}", name))
    return {path: spellings.get(template.id, template) for path, template in templates.items()}
