"""Finds the app that a component belongs to. A repository may hold several, and packages that they share."""

import posixpath
from dataclasses import replace

from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.styles.angular_apps import angular_apps
from audits.engine.markup.styles.app import App, Entry
from audits.engine.markup.styles.blazor_apps import blazor_app
from audits.engine.markup.styles.bundled_apps import bundled_app
from audits.engine.markup.styles.sharing import dependencies_in, first_in, json_at
from audits.engine.workspace import ProjectFiles, Workspace, folders_above, once

BUNDLED = ("react", "jsx", "vue", "angular", "svelte")
MANIFESTS = ("package.json", "project.json")


def app_of(path: str, dialect: str, project: ProjectFiles) -> App | None:
    """A server's template has none: it links its styles itself."""
    if dialect == "blazor":
        return once(project, blazor_app, posixpath.dirname(path))
    return once(project, _app_around, posixpath.dirname(path)) if dialect in BUNDLED else None


def _app_around(project: ProjectFiles, folder: str) -> App | None:
    inside = posixpath.join(folder, "_")
    nearest = None
    for above in folders_above(inside):
        if declared := once(project, angular_apps, above):
            holding = [it for it in declared if inside.startswith(posixpath.join(it.folder, ""))]
            return max(holding, key=lambda it: len(it.folder), default=declared[0])
        if not above or first_in(project, above, (*MANIFESTS, "index.html")):
            app = once(project, _with_its_user, above)
            if app.entries or app.frame:
                return app
            nearest = nearest or app
    return nearest


def _with_its_user(project: ProjectFiles, folder: str) -> App:
    """A package with no page of its own is shown in the first app that uses it, with its own sheets added."""
    own = once(project, bundled_app, folder)
    if not first_in(project, folder, MANIFESTS) and folder:
        # Beside an index.html that is not a bundler's page, such as public/ or src/.
        return own if any(it.holder != posixpath.join(folder, "index.html") for it in own.entries[-1:]) else App(folder)
    for user in [] if own.frame else project.look_up(users_of, folder):
        home = posixpath.dirname(user)
        app = next(iter(once(project, angular_apps, home)), None) or once(project, bundled_app, home)
        if app.frame and app.entries:
            project.read(user)
            return replace(app, entries=[*_without_output(project, app, own), *own.entries])
    return own


def _without_output(project: ProjectFiles, app: App, package: App) -> list[Entry]:
    """The app may import a sheet that the package's own build makes of the package's entries."""
    name, modules = json_at(project, posixpath.join(package.folder, "package.json")).get("name"), Modules(project)
    return [
        it
        for it in app.entries
        if not (package.entries and it.specifier.startswith(f"{name}/")) or modules.locate(it.specifier, it.holder)
    ]


def users_of(workspace: Workspace, folder: str) -> list[str]:
    """The manifests of the packages that depend on the one in `folder`, nearest first. In Nx, any app may."""
    project = ProjectFiles(workspace)
    if workspace.exists(posixpath.join(folder, "project.json")):
        paths = workspace.files_ending("/project.json")
        return sorted(it for it in paths if json_at(project, it).get("projectType") == "application")
    manifests = {it: json_at(project, it) for it in sorted(workspace.files_ending("/package.json"))}
    found = [it for it in [posixpath.join(folder, "package.json")] if it in manifests]
    for used in found:  # it grows
        name = str(manifests[used].get("name"))
        found += [it for it in manifests if name in dependencies_in(manifests[it]) and it not in found]
    return sorted(found[1:], key=lambda it: any(word in it for word in ("example", "docs", "storybook")))
