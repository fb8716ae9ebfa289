"""A Blazor component, composed with its layouts if it is a page."""

import posixpath
import re
from collections.abc import Iterator

from audits.engine.markup.dialects.blazor.expansion import ComponentExpansion
from audits.engine.markup.dialects.razor.expansion import Composition, Expansion, is_blank
from audits.engine.markup.dialects.razor.lookup import application_folders, find_named
from audits.engine.markup.dialects.razor.nodes import Tag
from audits.engine.markup.dialects.razor.scanner import scan_component
from audits.engine.markup.pieces import Piece, Template
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

DEFAULT_LAYOUT = re.compile(r"""DefaultLayout\s*=\s*["']?@?\(?typeof\(([\w.]+)\)""")
ROUTERS = ("Routes.razor", "App.razor")
HOSTS = ("App.razor", "_Host.cshtml", "_Layout.cshtml", "wwwroot/index.html")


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
