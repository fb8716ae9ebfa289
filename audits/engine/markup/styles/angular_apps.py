"""The styles that angular.json, or Nx's project.json, lists for an app."""

import posixpath
import re
from typing import Any

from audits.engine.markup.styles.app import App, Entry
from audits.engine.markup.styles.sharing import dependencies_in, first_in, json_at, table
from audits.engine.markup.styles.shells import read_page
from audits.engine.markup.styles.themes.angular_material import ANGULAR_MATERIAL
from audits.engine.workspace import ProjectFiles, folders_above


def angular_apps(project: ProjectFiles, folder: str) -> list[App]:
    """Those that the configuration in `folder` declares."""
    config = first_in(project, folder, ("angular.json", "project.json"))
    if config is None:
        return []
    declared = json_at(project, config)
    if config.endswith("angular.json"):
        projects = [table(declared, "projects", it) for it in table(declared, "projects")]
        apps = [_app(project, it, _joined(folder, it.get("root") or ""), folder) for it in projects]
    else:
        base = next((it for it in folders_above(config) if project.exists(posixpath.join(it, "nx.json"))), "")
        apps = [_app(project, declared, folder, base)]
    return [it for it in apps if it]


def _app(project: ProjectFiles, declared: dict[str, Any], folder: str, base: str) -> App | None:
    """Paths in the configuration start at `base`."""
    options = table(declared, "architect", "build", "options") or table(declared, "targets", "build", "options")
    if not isinstance(options.get("styles"), list):
        return None
    included = table(options, "stylePreprocessorOptions").get("includePaths")
    app = App(
        folder, load_paths=(*(_joined(base, it) for it in (included if isinstance(included, list) else ())), base)
    )
    material = dependencies_in(json_at(project, posixpath.join(base, "package.json"))).get("@angular/material")
    if (major := re.search(r"\d+", str(material))) and int(major[0]) >= 15:
        app.theme = ANGULAR_MATERIAL
    index = table(options, "index").get("input") or options.get("index")
    if source := project.source(_joined(base, index) if index else _joined(folder, "src/index.html")):
        read_page(source, app)
    for style in options["styles"]:
        path = table(style).get("input", style)
        if isinstance(path, str) and table(style).get("inject") is not False:
            app.entries.append(Entry(posixpath.join(base, "angular.json"), path))
    return app


def _joined(folder: str, path: object) -> str:
    joined = posixpath.normpath(posixpath.join(folder, str(path)))
    return "" if joined == "." else joined
