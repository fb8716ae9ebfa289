"""The styles that a Blazor app's host page links."""

import posixpath
import re
from collections.abc import Iterator

from audits.engine.markup.styles.app import App
from audits.engine.markup.styles.shells import read_page
from audits.engine.markup.styles.themes.mudblazor import SHEET, mudblazor_theme
from audits.engine.workspace import ProjectFiles, Workspace, beside, folders_above

HOST_PAGES = (
    *("Components/App.razor", "App.razor", "Pages/_Layout.cshtml", "Pages/_Host.cshtml", "wwwroot/index.html"),
)
REFERENCE = re.compile(r"""<ProjectReference\s+Include=["']([^"']+)""")


def blazor_app(project: ProjectFiles, folder: str) -> App | None:
    """For the components in `folder`. Those of a library take the host page of a project that uses it."""
    manifests = project.look_up(projects_around, folder)
    for home in [posixpath.dirname(it) for it in manifests] or folders_above(posixpath.join(folder, "_")):
        for source in filter(None, map(project.source, _host_pages(project, home, is_project=bool(manifests)))):
            if re.search(r"<head[\s>]", source.text):
                for manifest in manifests:
                    project.exists(manifest)  # so that an upload has it
                app = App(home)
                read_page(source, app)
                if any("MudBlazor" in it.specifier for it in app.entries):
                    app.theme = mudblazor_theme(project, home)
                if app.theme:
                    app.is_styled_by_theme, app.replaced_sheet = True, SHEET
                return app
    return None


def _host_pages(project: ProjectFiles, home: str, is_project: bool) -> Iterator[str]:
    """In their usual places, and then anywhere in the project, which may have renamed its folders."""
    yield from filter(project.exists, (posixpath.join(home, it) for it in HOST_PAGES))
    for name in ("_Host.cshtml", "App.razor") if is_project else ():
        yield from (it for it in sorted(project.files_ending(f"/{name}")) if it.startswith(posixpath.join(home, "")))


def projects_around(workspace: Workspace, folder: str) -> list[str]:
    """The project file for `folder`, and then those of the projects that use it."""
    uses = workspace.found(_references)
    found = [
        it for above in folders_above(posixpath.join(folder, "_")) for it in uses if posixpath.dirname(it) == above
    ][:1]
    for used in found:  # it grows
        found += [it for it in uses if used in uses[it] and it not in found]
    return found


def _references(workspace: Workspace, _subject: str) -> dict[str, list[str]]:
    project, uses = ProjectFiles(workspace), {}
    for path in sorted(workspace.files_ending(".csproj")):
        named = REFERENCE.findall(source.text) if (source := project.source(path)) else []
        uses[path] = [beside(path, it.replace("\\", "/")) for it in named]
    return uses
