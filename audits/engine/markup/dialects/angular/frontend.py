from audits.engine.findings import NotChecked
from audits.engine.markup.dialects.angular import lowering
from audits.engine.markup.dialects.angular.components import Component, components_in, inline_text, owner_of, relocated
from audits.engine.markup.dialects.angular.reader import AngularReader
from audits.engine.markup.dialects.angular.recognition import is_angular
from audits.engine.markup.dialects.base import Frontend
from audits.engine.markup.dialects.javascript.bindings import has_css
from audits.engine.markup.dialects.javascript.syntax import depth_limited
from audits.engine.markup.pieces import Template, Unreadable, Value, View
from audits.engine.markup.tokenizer import Syntax
from audits.engine.markup.tree import Element
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


class AngularFrontend(Frontend):
    syntax = Syntax(closes_itself=True, implies_end_tags=False)

    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        return is_angular(source, project)

    def claims_empty(self, path: str, project: ProjectFiles) -> bool:
        return owner_of(path, project) is not None

    def read(self, source: SourceText, project: ProjectFiles) -> Template:
        with depth_limited():
            if source.path.lower().endswith(".ts"):
                return _read_script(source, project)
            owner = owner_of(source.path, project)
            sheets = owner.stylesheets if owner else []
            return Template([View(AngularReader(source, has_css(sheets, project)).read(), sheets)])

    def lower(self, element: Element) -> None:
        lowering.lower(element)


def _read_script(source: SourceText, project: ProjectFiles) -> Template:
    components = [it for it in project.scan(source, components_in) if it.template]
    values = [piece for it in components for piece in it.template or () if isinstance(piece, Value)]
    return Template(
        [_inline_view(it, source, project) for it in components],
        not_checked=[NotChecked(check="markup", reason=f"`{it.code}` is not a string in this file") for it in values],
    )


def _inline_view(component: Component, source: SourceText, project: ProjectFiles) -> View:
    if unreadable := [it for it in component.template or () if isinstance(it, Unreadable)]:
        return View(unreadable)
    text = inline_text(component)
    reader = AngularReader(SourceText(text.text, source.path), has_css(component.stylesheets, project))
    return View(relocated(reader.read(), text, source), component.stylesheets)


FRONTEND = AngularFrontend()
