import html

from audits.engine.findings import NotChecked
from audits.engine.markup.components.marks import HOST, OWN_HOST
from audits.engine.markup.dialects.angular import lowering
from audits.engine.markup.dialects.angular.components import Component, components_in, owner_of
from audits.engine.markup.dialects.angular.definitions import Catalog, Definition
from audits.engine.markup.dialects.angular.expansion import ExpandingReader, Expansion
from audits.engine.markup.dialects.angular.hosts import Applied, any_attributes, host_attributes, with_host_directives
from audits.engine.markup.dialects.angular.recognition import WHOLE_PAGE, is_angular
from audits.engine.markup.dialects.angular.selectors import selectors_in
from audits.engine.markup.dialects.angular.templates import TemplateText, inline_text, whole_file
from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.dialects.grammars import depth_limited
from audits.engine.markup.dialects.javascript.styling import Styling, styling_of
from audits.engine.markup.pieces import Generated, Piece, Template, Unreadable, Value, View
from audits.engine.markup.tokenizer import Syntax
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import HTML_ELEMENTS, VOID_ELEMENTS
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class AngularFrontend(Frontend):
    syntax = Syntax(closes_itself=True, implies_end_tags=False)

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        return is_angular(source, project)

    def claims_empty(self, path: str, project: ProjectFiles) -> bool:
        return owner_of(path, project) is not None

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        catalog = Catalog(source.path, project)
        with depth_limited():
            if source.path.lower().endswith(".ts"):
                template = _read_script(source, catalog)
            else:
                template = Template([_view(project.scan(source, whole_file), owner_of(source.path, project), catalog)])
        template.components = catalog.budget.followed
        return template

    def lower(self, element: Element) -> None:
        lowering.lower(element)


def _read_script(source: SourceText, catalog: Catalog) -> Template:
    components = [it for it in catalog.project.scan(source, components_in) if it.template]
    values = [piece for it in components for piece in it.template or () if isinstance(piece, Value)]
    return Template(
        [_inline_view(it, source, catalog) for it in components],
        not_checked=[NotChecked(check="markup", reason=f"`{it.code}` is not a string in this file") for it in values],
    )


def _inline_view(component: Component, source: SourceText, catalog: Catalog) -> View:
    if unreadable := [it for it in component.template or () if isinstance(it, Unreadable)]:
        return View(unreadable)
    return _view(inline_text(component, source), component, catalog)


def _view(text: TemplateText, component: Component | None, catalog: Catalog) -> View:
    sheets = component.stylesheets if component else []
    owner = catalog.definition(component.name) if component else None
    expansion = Expansion(catalog, styling_of(sheets, catalog.project), dict.fromkeys(sheets))
    pieces = text.placed(ExpandingReader(text, owner, expansion).read())
    if owner and not WHOLE_PAGE.search(text.source.text):
        pieces = _in_own_host(pieces, owner, text, expansion.styling)
    return View(pieces, list(expansion.stylesheets))


def _in_own_host(pieces: list[Piece], owner: Definition, text: TemplateText, styling: Styling) -> list[Piece]:
    """Each use may give the host further attributes."""
    selectors = selectors_in(owner.selector)
    tag = selectors[0].tag if selectors else "ng-component"
    if not tag or tag in VOID_ELEMENTS or tag == "textarea":
        return pieces
    at = owner.component.span if owner.component else text.span
    attributes = host_attributes([Applied(it, None) for it in with_host_directives(owner)], at, styling)
    if tag not in HTML_ELEMENTS and "role" not in dict(owner.members.host):
        attributes += [Generated(' role="', at), Value("role", at), Generated('"', at)]
    opening = [Generated(f'<{tag} {OWN_HOST} {HOST}="{html.escape(text.path)}"', at), *attributes, *any_attributes(at)]
    return [*opening, Generated(">", at), *pieces, Generated(f"</{tag}>", at)]


FRONTEND = AngularFrontend()
