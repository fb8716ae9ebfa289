"""The styles that a Blazor app's host page links."""

import posixpath
import re

from audits.engine.markup.styles.app import App
from audits.engine.markup.styles.shells import read_page
from audits.engine.workspace import ProjectFiles, Workspace, beside, folders_above

HOST_PAGES = (
    *("Components/App.razor", "App.razor", "Pages/_Layout.cshtml", "Pages/_Host.cshtml", "wwwroot/index.html"),
)
REFERENCE = re.compile(r"""<ProjectReference\s+Include=["']([^"']+)""")


def blazor_app(project: ProjectFiles, folder: str) -> App | None:
    """For the components in `folder`. Those of a library take the host page of a project that uses it."""
    for home in project.look_up(projects_around, folder):
        pages = filter(project.exists, (posixpath.join(home, it) for it in HOST_PAGES))
        for source in filter(None, map(project.source, pages)):
            if re.search(r"<head[\s>]", source.text):
                app = App(home)
                read_page(source, app)
                return app
    return None


def projects_around(workspace: Workspace, folder: str) -> list[str]:
    """The folder of the project that holds `folder`, and then those of the projects that use it."""
    uses = workspace.found(_references)
    above = folders_above(posixpath.join(folder, "_"))
    found = [it for it in above if it in uses][:1]
    for home in found:  # it grows
        found += [it for it in sorted(uses) if home in uses[it] and it not in found]
    return found or above


def _references(workspace: Workspace, _subject: str) -> dict[str, list[str]]:
    project, uses = ProjectFiles(workspace), {}
    for path in workspace.files_ending(".csproj"):
        named = REFERENCE.findall(source.text) if (source := project.source(path)) else []
        uses[posixpath.dirname(path)] = [posixpath.dirname(beside(path, it.replace("\\", "/"))) for it in named]
    return uses
