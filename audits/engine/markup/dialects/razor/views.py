"""An MVC view or Razor Page, composed with its partials, view components, sections and layouts."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from audits.engine.markup.dialects.razor import csharp
from audits.engine.markup.dialects.razor.expansion import Composition, Expansion, content_of, is_blank
from audits.engine.markup.dialects.razor.expressions import Output, Place
from audits.engine.markup.dialects.razor.fields import field_name
from audits.engine.markup.dialects.razor.html_helpers import FORM, Model, render_helper
from audits.engine.markup.dialects.razor.lookup import application_folders, find_view, search_folders
from audits.engine.markup.dialects.razor.models import Classes
from audits.engine.markup.dialects.razor.nodes import Attribute, Block, Node, Section, Statement, Tag
from audits.engine.markup.dialects.razor.scanner import scan_view
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece, Template, Unreadable, Value, every_piece
from audits.engine.source import SourceText, Span
from audits.engine.workspace import ProjectFiles

MAX_PARTIALS = 300
VIEW_START = "_ViewStart.cshtml"

LAYOUT = re.compile(r"(?:this\.)?Layout\s*=(?!=)\s*(.+)", re.DOTALL)
PARTIAL = re.compile(r"Html\.(?:Render|Cached)?Partial(?:Async)?|RenderPage")
WRITING_STATEMENT = re.compile(r"(?:await\s+)?(?:Html\.(?:Render\w+|EndForm)|Write(?:Literal)?)\s*\(")
SECTION_TEST = re.compile(r'(!?)\s*IsSectionDefined\(\s*"([^"]*)"\s*\)')
COMPONENT_NAME = re.compile(r'"(\w+)"|(?:nameof|typeof)\((?:[\w.]*\.)?(\w+)\)')
NEVER_A_PAGE = re.compile(r"(?:^|/)(?:_[^/]*$|[^/]*Partial\.cshtml$|(?:Components|Partials|\w+Templates|App_Code)/)")
HAS_OWN_FRAME = re.compile(r"<html[\s>]|\bRenderBody\s*\(", re.IGNORECASE)
HEADING = re.compile(r"<h[1-6]", re.IGNORECASE)


@dataclass
class Page:
    """What a view hands to its layout."""

    body: list[Piece]
    sections: dict[str, list[Piece]]
    rendered: set[str] = field(default_factory=set)


def compose(source: SourceText, project: ProjectFiles) -> Template:
    composition = Composition(project, source.path)
    view = ViewExpansion(source, composition)
    page = Page(view.whole(is_audited=True), view.sections)
    holder, layouts = (source, view.layouts) if view.layouts else _starting_layout(view)
    while layouts - {"null", '""'} and posixpath.basename(source.path) != VIEW_START:
        name = _layout_name(layouts)
        layout = find_view(name, holder.path, source.path, project) if name else None
        if layout is None or layout.path in (source.path, *composition.template.layouts):
            reason = f"{name} was not among the files" if name else "the layout is chosen at run time"
            composition.note_missing("layout", f"{reason}, so the view was judged without it")
            break
        composition.template.layouts.add(layout.path)
        view = ViewExpansion(layout, composition, page, is_audited=False)
        framed = Page(view.whole(is_audited=False), view.sections)
        composition.apart += [it for name, it in page.sections.items() if name not in page.rendered]
        if "" not in page.rendered:
            composition.apart.append(page.body)
        page, holder, layouts = framed, layout, view.layouts
    return composition.finish([*page.body, *(it for body in page.sections.values() for it in _set_off(body))])


def _layout_name(values: set[str]) -> str | None:
    found = re.fullmatch(r'@?"([^"]*)"', min(values)) if len(values) == 1 else None
    return found[1] if found else None


def _set_off(section: list[Piece]) -> list[Piece]:
    """Without the layout, nobody knows which headings come before a section's."""
    heading = next((it for it in every_piece(section) if isinstance(it, Markup) and HEADING.match(it.text)), None)
    return [Value("layout", heading.span, may_be_markup=True), *section] if heading else section


def _starting_layout(view: "ViewExpansion") -> tuple[SourceText, set[str]]:
    """What the nearest _ViewStart sets. It runs for pages only."""
    source, project = view.source, view.project
    is_partial = NEVER_A_PAGE.search(source.path) or "/Pages/" in f"/{source.path}"
    if ("page" in view.scan.directives or not is_partial) and not HAS_OWN_FRAME.search(source.text):
        for folder in application_folders(source.path, project):
            if start := project.source(posixpath.join(folder, VIEW_START)):
                expansion = ViewExpansion(start, Composition(project, source.path))
                expansion.whole(is_audited=False)
                if expansion.layouts:
                    return start, expansion.layouts
    return source, set()


class ViewExpansion(Expansion):
    def __init__(
        self,
        source: SourceText,
        composition: Composition,
        page: Page | None = None,
        is_audited: bool = True,
        prefix: str = "",
    ) -> None:
        super().__init__(source, scan_view, composition)
        self.page = page
        self.is_audited = is_audited
        self.prefix = prefix
        self.sections: dict[str, list[Piece]] = {}
        self.layouts: set[str] = set()  # the code of each value that Layout is given

    @cached_property
    def model(self) -> Model:
        folders = search_folders(self.source.path, self.composition.page, self.project)
        editors, displays = (
            any(self.project.files_in(posixpath.join(folder, kind)) for folder in folders)
            for kind in ("EditorTemplates", "DisplayTemplates")
        )
        classes = Classes(self.source.path, self.scan.directives.get("model", ""), self.project)
        return Model(self.prefix, classes.is_hidden, editors, displays)

    def element(self, tag: Tag, rest: Iterator[Node]) -> list[Piece]:
        attributes = tag.attributes
        if tag.name == "partial" and "name" in attributes:
            prefix = field_name(attributes["for"].code, self.prefix) if "for" in attributes else self.prefix
            return self._partial(attributes["name"].literal, tag.span, prefix)
        if tag.name.startswith("vc:"):
            pieces = self._view_component("".join(map(str.capitalize, tag.name[3:].split("-"))), tag.span)
            content_of(tag, rest)
            return pieces
        if tag.name == "environment":
            return [Choice([Arm(_environment_test(attributes), self.expand(content_of(tag, rest)))], tag.span)]
        pieces = super().element(tag, rest)
        is_typed_by_model = tag.name == "input" and "asp-for" in attributes and "type" not in attributes
        if is_typed_by_model and self.model.is_hidden(attributes["asp-for"].code):
            pieces.insert(-1, Generated(' type="hidden"', tag.span))
        return pieces

    def attribute(self, attribute: Attribute) -> list[Piece]:
        if attribute.name.lower() != "asp-for":
            return super().attribute(attribute)
        if self.prefix:
            name = field_name(attribute.code, self.prefix)
            return [*attribute.opening, Generated(name.replace('"', ""), attribute.written.span), attribute.closing]
        return self.code_attribute(attribute)

    def known(self, code: str, output: Output) -> list[Piece] | None:
        call = csharp.call_of(code)
        if call is None:
            return super().known(code, output)
        first = next(iter([*call.arguments, *call.named.values()]), "")
        if call.callee in ("RenderBody", "RenderSection", "RenderSectionAsync"):
            name = "" if call.callee == "RenderBody" else csharp.literal(first)
            if self.page is None or name is None:
                return [Value(code, output.span, may_be_markup=True)]
            self.page.rendered.add(name.lower())
            return self.page.sections.get(name.lower(), []) if name else self.page.body
        if PARTIAL.fullmatch(call.callee):
            return self._partial(csharp.literal(first), output.span, self.prefix)
        if call.callee == "Component.InvokeAsync" and (named := COMPONENT_NAME.fullmatch(first)):
            return self._view_component((named[1] or named[2]).removesuffix("ViewComponent"), output.span)
        if call.callee in ("Write", "WriteLiteral"):
            return replace(output, is_raw=call.callee == "WriteLiteral").of(first)
        if call.callee == "Scripts.Render":
            return [output.markup("<script></script>")]
        if call.callee == "Styles.Render":
            return [output.markup('<link rel="stylesheet" href="'), *output.as_value().of(first), output.markup('">')]
        rendered = render_helper(call, output, self.model) if "." in call.callee else None
        return super().known(code, output) if rendered is None else rendered

    def statement(self, statement: Statement, place: Place) -> list[Piece]:
        if layout := LAYOUT.fullmatch(statement.code):
            self.layouts.add(layout[1])
        if WRITING_STATEMENT.match(statement.code):
            return Output(statement.span, place, self.known).of(statement.code)
        if FORM.match(statement.code):
            return [Generated("<form>", statement.span)]
        return super().statement(statement, place)

    def block(self, block: Block, place: Place) -> list[Piece]:
        body = super().block(block, place)
        if FORM.match(block.header):
            return [Generated("<form>", block.span), *body, Generated("</form>", block.span)]
        return body

    def section(self, section: Section) -> list[Piece]:
        self.sections[section.name.lower()] = self.expand(section.body)
        return []

    def decide(self, condition: str) -> bool | None:
        if self.page and (test := SECTION_TEST.fullmatch(condition)):
            return (test[2].lower() in self.page.sections) != bool(test[1])
        return super().decide(condition)

    def _view_component(self, name: str, span: Span) -> list[Piece]:
        return self._partial(f"Components/{name}/Default", span, "")

    def _partial(self, name: str | None, span: Span, prefix: str) -> list[Piece]:
        composition = self.composition
        composition.partials += 1
        if composition.partials > MAX_PARTIALS:
            return [Unreadable(f"Only the first {MAX_PARTIALS} partial views of a page are read.", span)]
        source = find_view(name, self.source.path, composition.page, self.project) if name else None
        if source is None:
            reason = f"{name} was not among the files" if name else "a partial view is chosen at run time"
            composition.note_missing("partial views", reason)
        if source is None and name and name.endswith("ScriptsPartial"):
            return [Generated("<script></script>", span)]  # the project templates' own, often in a library
        if source is None or source.path in composition.open_files:
            return [Value(f"partial {name}", span, may_be_markup=True)]
        (composition.template.includes if self.is_audited else composition.template.layouts).add(source.path)
        partial = ViewExpansion(source, composition, None, self.is_audited, prefix)
        pieces = partial.whole(self.is_audited)
        composition.apart += [it for it in partial.sections.values() if self.is_audited and not is_blank(it)]
        return pieces


def _environment_test(attributes: dict[str, Attribute]) -> str:
    tests = []
    for name, operator, joiner in (("include", "==", " || "), ("names", "==", " || "), ("exclude", "!=", " && ")):
        if name in attributes:
            names = attributes[name].written.text.split(",")
            tests.append(joiner.join(f'environment {operator} "{it.strip()}"' for it in names))
    return " && ".join(f"({it})" for it in tests) if len(tests) > 1 else next(iter(tests), "environment")
