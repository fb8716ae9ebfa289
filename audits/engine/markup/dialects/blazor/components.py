"""A Blazor component, composed with its layouts if it is a page."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from audits.engine.markup.dialects.razor.expansion import Composition, Expansion, content_of, is_blank
from audits.engine.markup.dialects.razor.expressions import Output, Place
from audits.engine.markup.dialects.razor.lookup import application_folders, find_named
from audits.engine.markup.dialects.razor.nodes import Attribute, Node, Tag
from audits.engine.markup.dialects.razor.scanner import scan_component
from audits.engine.markup.pieces import Arm, Choice, Piece, Template, Value
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

# Built-in components that show one of their templates: each with its condition, and None for the usual one.
ALTERNATIVES: dict[str, dict[str, str | None]] = {
    "AuthorizeView": {"Authorizing": "authorizing", "NotAuthorized": "!authorized", "Authorized": None},
    "ErrorBoundary": {"ErrorContent": "an error was thrown"},
    "Virtualize": {"EmptyContent": "there are no items", "Placeholder": "items are loading", "ItemContent": None},
}
HOLDS_MARKUP = re.compile(r"\b(?:RenderFragment(?:<[^\r\n{};=]{1,200}>)?|MarkupString)\??\s+(\w+)")
DEFAULT_LAYOUT = re.compile(r"""DefaultLayout\s*=\s*["']?@?\(?typeof\(([\w.]+)\)""")
ROUTERS = ("Routes.razor", "App.razor")
HOSTS = ("App.razor", "_Host.cshtml", "_Layout.cshtml", "wwwroot/index.html")
WORD = re.compile(r"\w+")


def compose(source: SourceText, project: ProjectFiles) -> Template:
    composition = Composition(project, source.path)
    component = ComponentExpansion(source, composition)
    pieces = component.whole(is_audited=True)
    is_page = "page" in component.scan.directives
    name = component.scan.directives.get("layout") or (_default_layout(source.path, project) if is_page else None)
    while name and not is_blank(pieces):
        layout = find_named(f"{name.rpartition('.')[2]}.razor", source.path, project)
        if layout is None or layout.path in (source.path, *composition.template.layouts):
            composition.note_missing("layout", f"{name} was not among the files, so the page was judged without it")
            break
        composition.template.layouts.add(layout.path)
        component = ComponentExpansion(layout, composition, pieces)
        framed = component.whole(is_audited=False)
        if not component.shows_body:
            composition.apart.append(pieces)
        pieces, name = framed, component.scan.directives.get("layout")
    return composition.finish([*(_host_stylesheets(source.path, project) if is_page else ()), *pieces])


def _default_layout(path: str, project: ProjectFiles) -> str | None:
    for folder in application_folders(path, project):
        imports = project.source(posixpath.join(folder, "_Imports.razor"))
        if imports and (name := project.scan(imports, scan_component).directives.get("layout")):
            return name
    for router in _above(ROUTERS, path, project):
        if found := DEFAULT_LAYOUT.search(router.text):
            return found[1]
    return None


def _host_stylesheets(path: str, project: ProjectFiles) -> list[Piece]:
    """The links of the document that the application starts in."""
    for host in _above(HOSTS, path, project):
        expansion = Expansion(host, scan_component, Composition(project, path))
        if links := [it for it in expansion.scan.nodes if isinstance(it, Tag) and it.name == "link"]:
            return expansion.expand([*links])
    return []


def _above(names: tuple[str, ...], path: str, project: ProjectFiles) -> Iterator[SourceText]:
    paths = (posixpath.join(folder, name) for folder in application_folders(path, project) for name in names)
    return filter(None, map(project.source, paths))


class ComponentExpansion(Expansion):
    def __init__(self, source: SourceText, composition: Composition, body: list[Piece] | None = None) -> None:
        super().__init__(source, scan_component, composition)
        self.body = body
        self.shows_body = False

    @cached_property
    def markup_members(self) -> set[str]:
        sources = (self.source, self.project.source(f"{self.source.path}.cs"))
        return {name for source in sources if source for name in HOLDS_MARKUP.findall(source.text)}

    def element(self, tag: Tag, rest: Iterator[Node]) -> list[Piece]:
        if tag.name == "SectionContent":
            self.composition.apart += [self.expand(content_of(tag, rest))]
            return []
        if tag.name not in ALTERNATIVES:
            return super().element(tag, rest)
        conditions = ALTERNATIVES[tag.name]
        demands = "".join(
            f" for {it.written.text}" for name, it in tag.attributes.items() if name in ("roles", "policy")
        )
        arms: list[Arm] = []
        usual: list[Node] = []
        content = iter(content_of(tag, rest))
        for node in content:
            if not isinstance(node, Tag) or node.name not in (*conditions, "ChildContent"):
                usual.append(node)
            elif condition := conditions.get(node.name):
                arms.append(Arm(condition + demands, self.expand(content_of(node, content))))
            else:
                usual += content_of(node, content)
        shown = self.expand(usual)
        return [Choice([*arms, Arm(None, shown)], tag.span)] if arms else shown

    def attribute(self, attribute: Attribute) -> list[Piece]:
        is_code = attribute.name.startswith("@") or (attribute.name == "For" and "=>" in attribute.code)
        return self.code_attribute(attribute) if is_code else super().attribute(attribute)

    def known(self, code: str, output: Output) -> list[Piece] | None:
        if code == "Body" and self.body is not None:
            self.shows_body = True
            return self.body
        pieces = super().known(code, output)
        if pieces is None and output.place is Place.CONTENT and not self.markup_members.isdisjoint(WORD.findall(code)):
            return [Value(code, output.span, may_be_markup=True)]
        return pieces
