"""Reads a template with the project's own components and directives followed."""

import html
import zlib
from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from audits.engine.markup.components.marks import HOST
from audits.engine.markup.dialects.angular.attributes import BOUND, CLAIMED, EVENT, bound_name, plain_name
from audits.engine.markup.dialects.angular.definitions import ASSIGNS_TO_OTHERS, Catalog, Definition
from audits.engine.markup.dialects.angular.hosts import Applied, any_attributes, host_attributes, with_host_directives
from audits.engine.markup.dialects.angular.instances import Instance
from audits.engine.markup.dialects.angular.lowering import HTML_ATTRIBUTES
from audits.engine.markup.dialects.angular.projection import select_of, selects_in, share_out
from audits.engine.markup.dialects.angular.reader import AngularReader
from audits.engine.markup.dialects.angular.selectors import selectors_in, target_of
from audits.engine.markup.dialects.angular.templates import TemplateText, template_of
from audits.engine.markup.dialects.javascript.outline import Part, Tag, every_tag
from audits.engine.markup.dialects.javascript.styling import Styling
from audits.engine.markup.dialects.javascript.syntax import Frame, Node
from audits.engine.markup.pieces import Call, Generated, Piece, Stylesheet, Unreadable, Value, every_piece, written_in
from audits.engine.markup.vocabulary import FIELDS, HTML_ELEMENTS, VOID_ELEMENTS


@dataclass
class Expansion:
    """What the readers of one view share."""

    catalog: Catalog
    styling: Styling
    stylesheets: dict[Stylesheet, None] = field(default_factory=dict)
    uses: Counter[str] = field(default_factory=Counter)
    unreadable: set[Definition] = field(default_factory=set)


@dataclass
class Projected:
    """The content of a component's tag."""

    writer: "ExpandingReader"
    shares: dict[str, list[Part]]
    placed: set[str] = field(default_factory=set)


class ExpandingReader(AngularReader):
    def __init__(
        self,
        text: TemplateText,
        owner: Definition | None,
        expansion: Expansion,
        frame: Frame | None = None,
        projected: Projected | None = None,
    ) -> None:
        super().__init__(text.source, expansion.styling, frame, text.outline)
        self.text, self.owner, self.expansion, self.projected = text, owner, expansion, projected
        self._around: list[Definition] = []  # those on the tags that are open

    def function_named(self, name: str) -> Node | None:
        return self.owner.members.function_named(name) if self.owner else None

    def slot(self, tag: Tag) -> list[Piece]:
        if self.projected is None:
            return super().slot(tag)
        if (parts := self.projected.shares.get(select_of(tag))) is None:
            return self.parts(tag.children)
        self.projected.placed.add(select_of(tag))
        return self.projected.writer.passed(parts)

    def rendered(self, tag: Tag) -> list[Piece]:
        is_element = tag.name not in ("ng-template", "ng-container")
        name = self.owner.name if self.owner else None
        found = self.expansion.catalog.matching(target_of(tag), name, self.text.path) if is_element else []
        if not found and not any(self._reaching(tag)):
            return self.element(tag, self.content_of(tag))
        component = next((it for it in found if it.component), None)
        directives = [it for it in found if it.component is None]
        self._around += found
        try:
            if component and (pieces := self._followed(tag, component, directives)) is not None:
                return pieces
            if component and tag.name in HTML_ELEMENTS:  # its template is missing from the element
                content = [self.unknown_markup(tag), *self.content_of(tag)]
                return self.element(tag, content, any_attributes(self.span_of(tag)))
            marks = [self._mark(tag, it.name.path) for it in directives if not component and _defines(it, tag)][:1]
            return self._host(tag, directives, self._instances(tag, directives), self.content_of(tag), *marks)
        finally:
            del self._around[len(self._around) - len(found) :]

    def _followed(self, tag: Tag, component: Definition, directives: list[Definition]) -> list[Piece] | None:
        catalog, text = self.expansion.catalog, None
        if component.component and component not in self.expansion.unreadable:
            text = template_of(component.component, catalog.project)
        call = text and catalog.budget.follow(tag.name, self.text.place(self.span_of(tag)), text.span, self.call)
        if not (text and call and component.component):
            return None
        instances = self._instances(tag, [component, *directives], text.assigned)
        instance = next(it for it in instances if it.definition is component)
        selects = selects_in(text.outline)
        projected = Projected(self, share_out(tag.children, selects, self.source.text))
        with self.switching(tag):
            pieces = ExpandingReader(text, component, self.expansion, _frame_of(instance, call), projected).read()
            if any(isinstance(it, Unreadable) and it.span.path == text.source.path for it in every_piece(pieces)):
                self.expansion.unreadable.add(component)
                return None
            content = [*written_in(call, text.placed(pieces)), *self._unplaced(tag, projected, selects)]
        self.expansion.stylesheets |= dict.fromkeys(component.component.stylesheets)
        return self._host(tag, [component, *directives], instances, content, self._mark(tag, text.path))

    def _mark(self, tag: Tag, path: str) -> Piece:
        return Generated(f' {HOST}="{html.escape(path)}"', self.source.span(tag.opening.start, tag.opening.start + 1))

    def _unplaced(self, tag: Tag, projected: Projected, selects: list[str]) -> list[Piece]:
        """Content that the component may show at another time or place is audited inside an unknown parent."""
        span, pieces = self.span_of(tag), []
        for select, parts in projected.shares.items():
            if select not in projected.placed and (select in selects or any(every_tag(parts))):
                pieces += self.parts(parts)
        return [Generated("<ng-template>", span), *pieces, Generated("</ng-template>", span)] if pieces else []

    def _host(
        self, tag: Tag, found: list[Definition], instances: list[Instance], content: list[Piece], *marks: Piece
    ) -> list[Piece]:
        at = self.source.span(tag.opening.start, tag.opening.start + 1)
        applied = [Applied(it.definition, _frame_of(it, None)) for it in instances]
        added = [*marks, *host_attributes(applied, at, self.styling)]
        if claimed := set().union(*map(_claimed_by, found)).intersection(target_of(tag).attributes):
            added.append(Generated(f' {CLAIMED}="{html.escape(" ".join(sorted(claimed)).lower())}"', at))
        reaching = list(self._reaching(tag))
        if any(it.writes_names if tag.name in FIELDS else it.writes_attributes for it in reaching):
            added += any_attributes(at)
        is_filled = not content and any(it.writes_content for it in reaching)
        if (
            is_filled or any(it.definition.writes_content for it in applied)
        ) and tag.name not in FIELDS | VOID_ELEMENTS:
            content = [*content, Value(f"content of {tag.name}", at, may_be_markup=True)]
        taken = [name for name in tag.attributes if _is_taken(name, tag, found)]
        return self.element(tag, content, added, taken)

    def _reaching(self, tag: Tag) -> Iterator[Definition]:
        """The classes whose code can get hold of the element: by a reference, or by looking for a field."""
        if self.owner and self.frame and any(name.startswith("#") for name in tag.attributes):
            yield self.owner
        if tag.name in FIELDS:
            yield from self._around
            yield from [self.owner] if self.owner and self.frame else []

    def _instances(self, tag: Tag, found: list[Definition], assigned: frozenset[str] = frozenset()) -> list[Instance]:
        inputs = set().union(*map(_inputs_of, found))
        given = {
            name: self.input_value(attribute)
            for written, attribute in tag.attributes.items()
            if (name := _input_name(written)) in inputs
        }
        changed = set(assigned).union(*(it.assigns_to_others for it in self._around if it.queries_content))
        has_reference = any(name.startswith("#") for name in tag.attributes)
        if self.owner and (has_reference or any(it.name.name in self.owner.code for it in found)):
            changed |= self.owner.assigns_to_others
        if has_reference and found:
            changed.update(ASSIGNS_TO_OTHERS.findall(self.source.text))
        return [instance for it in found for instance in self._bound(tag, it, given, changed)]

    def _bound(
        self, tag: Tag, definition: Definition, given: Mapping[str, Node], changed: set[str]
    ) -> Iterator[Instance]:
        for directive, inputs, _ in definition.host_directives:
            passed = {name: given[alias] for alias, name in inputs.items() if alias in given}
            yield from self._bound(tag, directive, passed, changed | definition.assigns_to_others)
        # Not from its position, so that an edit elsewhere in the file renames no unknown value.
        use = f"{self.frame.mark if self.frame else ''} {definition.name.name} {' '.join(sorted(tag.attributes))}"
        self.expansion.uses[use] += 1
        yield Instance(definition, given, zlib.crc32(f"{use} {self.expansion.uses[use]}".encode()), changed)


def _frame_of(instance: Instance, call: Call | None) -> Frame:
    return replace(instance.frame, names=ChainMap(instance.methods, instance), call=call)  # type: ignore[arg-type]


def _defines(directive: Definition, tag: Tag) -> bool:
    """Whether a custom element is the directive's own, and not a library's component that it adds to."""
    return "-" in tag.name and tag.name.replace("-", "") == directive.name.name.lower()


def _input_name(written: str) -> str:
    bound = BOUND.fullmatch(written)
    return (bound[1] or bound[2]) if bound else written


def _inputs_of(definition: Definition) -> set[str]:
    return set(definition.members.inputs).union(*(it.inputs for it in definition.host_directives))


def _claimed_by(definition: Definition) -> set[str]:
    named = {name for it in selectors_in(definition.selector) for name, _ in it.attributes}
    return named | _inputs_of(definition)


def _is_taken(written: str, tag: Tag, found: list[Definition]) -> bool:
    """Whether the attribute is for a class alone, or one of the class's host bindings replaces it."""
    if event := EVENT.fullmatch(written):
        outputs = (it for one in found for it in (one.members.outputs, *(it.outputs for it in one.host_directives)))
        return any((event[1] or event[2]) in it for it in outputs)
    name, is_bound = _input_name(written), bound_name(written) is not None or "{{" in (tag.value(written) or "")
    plain = plain_name(name)
    if not is_bound and plain not in ("class", "style"):
        entries = (it for one in found for each in with_host_directives(one) for it in each.members.host)
        if any(bound_name(it.name) == plain for it in entries):
            return True
    takers = [it for it in found if name in _inputs_of(it)]
    if plain in HTML_ATTRIBUTES or (plain.startswith("aria-") and tag.name in HTML_ELEMENTS):
        return bool(takers) and is_bound  # Angular leaves a constant one on the element as well
    return any(it.component or plain.startswith("aria-") for it in takers)
