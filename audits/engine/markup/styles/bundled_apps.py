"""The styles of an app that a bundler builds: those of its page, its entry module and its root layout."""

import posixpath
import re

from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.styles.app import App, Entry
from audits.engine.markup.styles.files import SHEET
from audits.engine.markup.styles.sharing import dependencies_in, first_in, json_at
from audits.engine.markup.styles.shells import read_layout, read_page
from audits.engine.markup.styles.themes.element_plus import ELEMENT_PLUS
from audits.engine.markup.styles.themes.mui import mui_theme
from audits.engine.markup.styles.themes.vuetify import vuetify_theme
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, Workspace

PAGES = ("index.html", "public/index.html", "src/index.html")
ENDINGS = ("tsx", "ts", "jsx", "js")
ENTRY_MODULES = ("src/main", "src/index", "main", "index", "src/app", "resources/js/app", "app/javascript/application")
ROOT_LAYOUT = re.compile(
    r"(?:src/)?(?:app/(?:[\[(][^/]*/)*layout|pages/_(?:app|document)|app/root|routes/__root)\.[jt]sx?|gatsby-browser\.\w+"
)
NUXT_CONFIGS = ("nuxt.config.ts", "nuxt.config.js")
NUXT_SHEETS = re.compile(r"\bcss\s*:\s*\[(.*?)\]", re.DOTALL)
QUOTED = re.compile(r"""["']([^"'\n]+)["']""")
COMMENT = re.compile(r"^[ \t]*(?://[^\n]*|/\*.*?\*/)", re.MULTILINE | re.DOTALL)
IMPORT = re.compile(
    r"""(?:^|[;>])[ \t]*(?:import\s*([\w$*{},\s]*?)(?:from\s*)?|require\()["']([^"'\n]+)["']""", re.MULTILINE
)
VUE_STYLE = re.compile(r"^<style\b([^>]*)>(.*?)</style>", re.MULTILINE | re.DOTALL)
STYLES_WITHOUT_ENDING = re.compile(r"^[@\w].*/(?:styles?|css)(?:/[\w-]+)?$")  # "vuetify/styles", "swiper/css"
MAKES_CLASSES = re.compile(r"(?:^|:)(?:uno|windi)[\w-]*\.css$")
# The modules that set an app up. To follow every import would make each file depend on all the others.
SETS_UP = re.compile(r"(?:^|/)(?:app|root|bootstrap|providers?|plugins?|themes?|styles?|vuetify)(?:[./]|$)", re.I)
MOUNTS = re.compile(rb"\b(?:(?:create|hydrate)Root|createApp|new Vue)\(|\b(?:render|hydrate)\(\s*<")
MAX_MODULES = 60
THEME_READERS = {"@mui/material": mui_theme, "vuetify": vuetify_theme}
THEMED_IN_SCRIPT = ("@mui/material", "@mui/joy", "@material-ui/core", "@chakra-ui/react", "naive-ui")


def bundled_app(project: ProjectFiles, folder: str) -> App:
    app, modules = App(folder), Modules(project)
    manifest = posixpath.join(folder, "package.json")
    dependencies = dependencies_in(json_at(project, manifest))
    starts: list[str | None] = []
    if (page := first_in(project, folder, PAGES)) and (source := project.source(page)):
        starts += [modules.locate(f"./{it.lstrip('/')}", page) for it in read_page(source, app)]
    if config := first_in(project, folder, NUXT_CONFIGS):
        _read_nuxt(project, config, app)
        starts.append(first_in(project, folder, ("app.vue", "app/app.vue")))
    if "@sveltejs/kit" in dependencies:
        starts.append(first_in(project, folder, ("src/routes/+layout.svelte",)))
    layouts = project.look_up(root_layouts, folder)
    for source in filter(None, map(project.source, layouts)):
        read_layout(source, app, project)
    if not any(starts) and not layouts:
        is_app = not {"react-dom", "vue", "svelte"}.isdisjoint(dependencies) and "workspaces" not in json_at(
            project, manifest
        )
        usual = first_in(project, folder, tuple(f"{it}.{ending}" for it in ENTRY_MODULES for ending in ENDINGS))
        starts = [usual or (project.look_up(mounting_module, folder) if is_app else None)]
    seen: set[str] = set()
    for path in filter(None, [*starts, *layouts]):
        _follow(path, app, modules, seen)

    themes = {it: read(project, folder) for it, read in THEME_READERS.items() if it in dependencies}
    app.theme = "".join(themes.values()) + ELEMENT_PLUS * ("element-plus" in dependencies)
    app.is_styled_by_theme = any(themes.values())
    unread = [it for it in THEMED_IN_SCRIPT if it in dependencies and not themes.get(it)]
    app.unread += [f"the theme that {it} makes as the app runs" for it in unread]
    app.unread += ["the classes that UnoCSS makes"] * bool({"unocss", "@unocss/nuxt"} & dependencies.keys())
    return app


def mounting_module(workspace: Workspace, folder: str) -> str | None:
    """The entry, where only the bundler's configuration names it."""
    project, prefix = ProjectFiles(workspace), posixpath.join(folder, "")
    named = (
        it for name in ("main", "index", "app") for end in ENDINGS for it in workspace.files_ending(f"/{name}.{end}")
    )
    paths = sorted((it for it in named if it.startswith(prefix)), key=lambda it: (it.count("/"), it))
    return next((it for it in paths if MOUNTS.search(project.read(it) or b"")), None)


def root_layouts(workspace: Workspace, folder: str) -> list[str]:
    """Of Next, Remix, TanStack Start and Gatsby. Next's route groups may each have one; the first is taken."""
    prefix = f"{folder}/" if folder else ""
    paths = (it for ending in ENDINGS for it in workspace.files_ending(f".{ending}") if it.startswith(prefix))
    found = sorted((it for it in paths if ROOT_LAYOUT.fullmatch(it, len(prefix))), key=lambda it: (it.count("/"), it))
    nested = [it for it in found if "/layout." in it]
    has_page = (at for at, it in enumerate(nested) if b"<html" in (ProjectFiles(workspace).read(it) or b""))
    return [it for it in found if it not in nested[next(has_page, 0) + 1 :]]


def _read_nuxt(project: ProjectFiles, config: str, app: App) -> None:
    source = project.source(config)
    text = COMMENT.sub("", source.text) if source else ""
    named = [it for listed in NUXT_SHEETS.findall(text) for it in QUOTED.findall(listed)]
    if "@nuxtjs/tailwindcss" in text:
        own = first_in(project, app.folder, ("assets/css/tailwind.css", "app/assets/css/tailwind.css"))
        default = Entry(config, text="@tailwind base; @tailwind components; @tailwind utilities;")
        app.entries.append(Entry(config, f"./{posixpath.relpath(own, app.folder or '.')}") if own else default)
    app.entries += [Entry(config, it) for it in named]


def _follow(path: str, app: App, modules: Modules, seen: set[str]) -> None:
    source = modules.project.source(path) if path not in seen and len(seen) < MAX_MODULES else None
    if source is None:
        return
    seen.add(path)
    for names, specifier in IMPORT.findall(COMMENT.sub("", source.text)):
        bare, _, query = specifier.partition("?")
        if MAKES_CLASSES.search(bare):
            continue
        if SHEET.search(bare):
            # With a name it is a CSS module, unless it gives an address for a <link>.
            if ".module." not in bare and query not in ("inline", "raw"):
                app.entries.append(Entry(path, bare))
        elif (not names or SETS_UP.search(bare)) and (module := modules.locate(bare, path)):
            if not names or SETS_UP.search(_last_names(module)):
                _follow(module, app, modules, seen)
        elif not names and STYLES_WITHOUT_ENDING.search(bare):
            app.entries.append(Entry(path, bare))
    app.entries += _global_blocks(source) if path.endswith(".vue") else []


def _last_names(path: str) -> str:
    """A module's own name and, unless that is Next's folder of all pages, its folder's."""
    folder, name = posixpath.split(path)
    folder = posixpath.basename(folder)
    return name if folder == "app" and not name.startswith("index.") else f"{folder}/{name}"


def _global_blocks(source: SourceText) -> list[Entry]:
    entries = []
    for block in VUE_STYLE.finditer(source.text):
        attributes = dict(re.findall(r"""([\w-]+)(?:=["']([^"']*))?""", block[1]))
        if "src" in attributes and not {"scoped", "module"} & attributes.keys():
            entries.append(Entry(source.path, attributes["src"]))
        elif not {"scoped", "module"} & attributes.keys():
            span = source.span(*block.span(2))
            entries.append(Entry(source.path, block=span, text=block[2], language=attributes.get("lang", "css")))
    return entries
