"""Files that show nothing and are sound all the same: an empty template, and the page that a bundled app mounts in."""

import posixpath
import re

from audits.engine.markup.dialects import BY_EXTENSION
from audits.engine.markup.parser import parse
from audits.engine.markup.scene import Scene
from audits.engine.markup.tokenizer import StartTag, tokenize
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, beside, folders_above, nearest

MOUNT_POINTS = words("app root app-root __next __nuxt")
COMPILED = (".ts", ".tsx", ".jsx", ".mts")
ENTRIES = [f"src/{name}{ending}" for name in ("main", "index") for ending in (*COMPILED, ".js")]
BLAZOR_RUNTIME = re.compile(r"_framework/blazor\.")
MODULE_TYPE = re.compile(r"""type=["']?module""")
SHOW_NOTHING = words("script link meta style title base noscript")


def dialect_of_empty(path: str, project: ProjectFiles) -> str | None:
    """None if an empty file here is no template, but a page that has lost its content."""
    # Most audits need neither dialect.
    from audits.engine.markup.dialects.angular.components import owner_of
    from audits.engine.markup.dialects.django.loader import is_in_template_folder

    extension = posixpath.splitext(path)[1].lower()
    if extension in (".jsx", ".tsx"):
        return "jsx"
    if extension in BY_EXTENSION:
        return BY_EXTENSION[extension]
    return "angular" if owner_of(path, project) else "django" if is_in_template_folder(path) else None


def has_mount_point(scene: Scene) -> bool:
    """Whether a script is to fill the page. Until then it may show a spinner."""
    shown = [it for it in scene.elements if any(up.tag == "body" for up in it.ancestors())]
    if shown and all(it.tag in ("script", "noscript") for it in shown):
        return True
    if any(it.attributes.get("id", it.tag) in MOUNT_POINTS and len(it.text.split()) < 4 for it in shown):
        return True
    empty = (it for it in scene.elements if not it.child_elements and not it.text.strip())
    return any("-" in it.tag or (it.tag == "div" and "id" in it.attributes) for it in empty)


def has_app_source(source: SourceText, project: ProjectFiles) -> bool:
    """Whether a build fills this page from source files that are here, and have audits of their own."""
    folder, name = posixpath.split(source.path)
    if BLAZOR_RUNTIME.search(source.text):
        return project.exists(nearest(source.path, project.files_ending(".razor")) or "")
    if modules := _module_scripts(source):  # as Vite and Parcel name the entry
        entries = [beside(source.path, it.partition("?")[0].lstrip("/")) for it in modules]
    elif name == "index.html":  # the bundler adds the script
        app = posixpath.dirname(folder) if posixpath.basename(folder) in ("public", "src") else folder
        entries = [posixpath.join(app, it) for it in ENTRIES]
    else:
        return False
    found = list(filter(project.exists, entries))
    packages = (posixpath.join(it, "package.json") for it in folders_above(source.path))
    return any(it.endswith(COMPILED) for it in found) or (bool(found) and any(map(project.exists, packages)))


def _module_scripts(source: SourceText) -> list[str]:
    if not MODULE_TYPE.search(source.text):
        return []
    scripts = [it.attributes for it in parse(source.text).root.descendants() if it.tag == "script"]
    return [it["src"] for it in scripts if it.get("type") == "module" and "//" not in it.get("src", "//")]


def shows_nothing(markup: str) -> bool:
    return all(it.name.lower() in SHOW_NOTHING for it in tokenize(markup) if isinstance(it, StartTag))
