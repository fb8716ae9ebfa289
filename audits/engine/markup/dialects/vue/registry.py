"""Finds the component behind a tag that its file does not import: registered for the app, or imported by the build."""

import posixpath
import re
from collections import defaultdict
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.evaluation import record_of
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.syntax import Node, is_test
from audits.engine.workspace import ProjectFiles, Workspace, beside, folders_above, nearest

REGISTERS = re.compile(r"""\.component\(\s*(?:['"`]([\w-]+)['"`]|(\w+)\.name|[^,'"`\s][^,]{0,200})\s*,""")
ANY_NAME = "*"  # registered in a loop
ALIASES = "*aliases"  # registered through Vuetify
VUE_2 = re.compile(r'"(?:vue|nuxt)"\s*:\s*"[~^>=v]*2\b')
BUILD_CONFIGS = tuple(f"{tool}.config.{ending}" for tool in ("nuxt", "vite") for ending in ("ts", "js", "mts", "mjs"))
IMPORTS_BY_ITSELF = re.compile(r'"(?:nuxt|nuxt3|nuxt-edge|unplugin-vue-components|vite-plugin-components)"')
OWN_FOLDERS = re.compile(r"\bComponents\(\s*\{[^()]{0,500}?\bdirs:\s*(\[[^]]*]|'[^']*'|\"[^\"]*\")")
FOLDER = re.compile(r"""['"`]([^'"`*]*)[^'"`]*['"`]""")  # up to a wildcard
WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+")
START_TAG = re.compile(r"""<([A-Za-z][\w.-]*)((?:[^<>"']|"[^"]*"|'[^']*'){0,2000})""")
CHANGES_VERDICT = re.compile(r"\s(?:v-bind)?:?(aria-label(?:ledby)?|aria-hidden|id|title|alt|role|type)=")


class App(NamedTuple):
    folder: str
    is_vue_2: bool
    names_by_path: bool  # components/form/Field.vue is <FormField>
    names_by_file: bool  # it is <Field>
    own_folders: tuple[str, ...] = ()  # that the build imports from, if it names any


def plain(name: str) -> str:
    return re.sub(r"[-_.]", "", name).lower()


def app_of(path: str, project: ProjectFiles) -> App:
    manifests = (posixpath.join(folder, "package.json") for folder in folders_above(path))
    manifest = project.source(next(filter(project.exists, manifests), ""))
    if manifest is None:  # only some files were sent, so names have to do
        return App("", False, True, True)
    folder = posixpath.dirname(manifest.path)
    paths = filter(project.exists, (posixpath.join(folder, name) for name in BUILD_CONFIGS))
    configs = [it for it in map(project.source, paths) if it]
    settings = "".join(it.text for it in configs)
    is_nuxt = '"nuxt"' in manifest.text or any("nuxt.config" in it.path for it in configs)
    is_automatic = is_nuxt or bool(IMPORTS_BY_ITSELF.search(manifest.text)) or "unplugin-vue-components" in settings
    by_path = is_nuxt or re.search(r"directoryAsNamespace:\s*true", settings) is not None
    by_file = is_automatic and (not by_path or re.search(r"pathPrefix:\s*false|shadcn-nuxt", settings) is not None)
    named = (it for listed in OWN_FOLDERS.findall(settings) for it in FOLDER.findall(listed) if it[:1] != "!")
    own_folders = tuple(f"{beside(manifest.path, it)}/".removeprefix("./") for it in named)
    return App(folder, VUE_2.search(manifest.text) is not None, by_path, by_file, own_folders)


def registered(tag: str, path: str, app: App, modules: Modules) -> Node | None:
    """What `app.component("tag", …)` names."""
    found = nearest(path, _in_app(modules.project.look_up(registering, plain(tag)), app))
    module = modules.load(found) if found else None
    for call in (it for it in module.walk() if it.kind == "call_expression") if module else ():
        function = call["function"]
        written = REGISTERS.match(call.code, function.end - call.start - len(".component"))
        if written and plain(written[1] or written[2] or "") == plain(tag) and len(call.arguments) == 2:
            return call.arguments[1]
    return None


def aliased(tag: str, path: str, app: App, modules: Modules) -> Node | None:
    """What `createVuetify({aliases: {Tag: …}})` names."""
    found = nearest(path, _in_app(modules.project.look_up(registering, ALIASES), app))
    module = modules.load(found) if found else None
    pairs = (it for it in module.walk() if it.kind == "pair" and it["key"].code == "aliases") if module else ()
    named = (entry for it in pairs for entry in record_of(it["value"]).entries.items())
    return next((value for name, value in named if plain(name) == plain(tag)), None)


def auto_imported(tag: str, path: str, app: App, project: ProjectFiles) -> str | None:
    loops = [] if app.names_by_path else _in_app(project.look_up(registering, ANY_NAME), app)
    by_file = app.names_by_file or any(map(project.source, loops))  # read, so that an upload carries it
    kinds = ["path"] * app.names_by_path + ["anywhere" if app.own_folders else "file"] * bool(by_file)
    for name in dict.fromkeys((plain(tag), plain(tag).removeprefix("lazy"))):
        for kind in kinds:
            paths = _in_app(project.look_up(components_named, f"{kind}:{name}"), app)
            paths = [it for it in paths if kind != "anywhere" or it.startswith(app.own_folders)]
            if len({posixpath.dirname(it) for it in paths}) == 1 or (paths and kind == "path"):
                return nearest(path, paths)
    return None


def registering(workspace: Workspace, name: str) -> list[str]:
    return workspace.found(_registrations).get(name, [])


def components_named(workspace: Workspace, name: str) -> list[str]:
    return workspace.found(_components).get(name, [])


def passed_to(workspace: Workspace, path: str) -> list[tuple[str, str]]:
    """Each attribute that can name an element and is written on this component, with one file that writes it."""
    return sorted({pair for name in _names_of(path) for pair in workspace.found(_passed).get(name, {}).items()})


def _in_app(paths: list[str], app: App) -> list[str]:
    return [it for it in paths if it.startswith(posixpath.join(app.folder, ""))]


def _registrations(workspace: Workspace, _subject: str) -> dict[str, list[str]]:
    project, found = ProjectFiles(workspace), defaultdict(list)
    for path in (it for ending in (".js", ".ts", ".mjs") for it in workspace.files_ending(ending)):
        source = None if is_test(path) or path.endswith(".min.js") else project.source(path)
        for written in REGISTERS.finditer(source.text) if source else ():
            found[plain(written[1] or written[2] or ANY_NAME)].append(path)
        if source and "createVuetify" in source.text and "aliases" in source.text:
            found[ALIASES].append(path)
    return found


def _components(workspace: Workspace, _subject: str) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in workspace.files_ending(".vue"):
        by_file, by_path = _names_of(path)
        found[f"anywhere:{by_file}"].append(path)
        for name in (f"file:{by_file}", f"path:{by_path}") if "/components/" in f"/{path}" else ():
            found[name].append(path)
    return found


def _names_of(path: str) -> tuple[str, str]:
    """By its file alone, and by its path."""
    *folders, file = (
        f"/{path}".partition("/components/")[2].split("/") if "/components/" in f"/{path}" else path.split("/")
    )
    stem = file.partition(".")[0]
    if stem.lower() == "index" and (outer := path.split("/")[-2:-1]):
        stem, folders = outer[0], folders[:-1]
    # Nuxt does not repeat the folders' words that the file's name starts with.
    own = [it.lower() for it in WORD.findall(stem)]
    prefix = [word.lower() for folder in folders if folder != "global" for word in WORD.findall(folder)]
    kept = next(at for at in range(len(prefix) + 1) if own[: len(prefix) - at] == prefix[at:])
    return plain(stem), "".join(prefix[:kept]) + plain(stem)


def _passed(workspace: Workspace, _subject: str) -> dict[str, dict[str, str]]:
    project = ProjectFiles(workspace)
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for source in filter(None, map(project.source, workspace.files_ending(".vue"))):
        for name, attributes in START_TAG.findall(source.text):
            if "-" in name or not name.islower():
                found[plain(name)].update(dict.fromkeys(CHANGES_VERDICT.findall(attributes), source.path))
    return found
