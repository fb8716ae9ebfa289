"""Recognises the page that a bundled app mounts in."""

import posixpath
import re

from audits.engine.markup.blank_files import MOUNT_POINTS, has_mount_point
from audits.engine.markup.dialects import OWNERS
from audits.engine.markup.dialects.app_landmarks import app_folder, main_of_app
from audits.engine.markup.parser import parse
from audits.engine.markup.scene import AppMain, Scene
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, beside, folders_above, nearest

COMPILED = (".ts", *(ending for ending, it in OWNERS.items() if it.may_be_only_code), ".mts")
ENTRIES = [f"src/{name}{ending}" for name in ("main", "index") for ending in (*COMPILED, ".js")]
MODULE_TYPE = re.compile(r"""type=["']?module""")
# The files in which Next, Remix, React Router and TanStack Start write <html>.
ROOT_LAYOUT = re.compile(r"(?:^|/)(?:layout|_document|_{0,2}root)\.[jt]sx?$")


def main_behind(scene: Scene, project: ProjectFiles) -> AppMain | None:
    """For the shell of an app, whether that app has a main landmark. None for any other file."""
    if not scene.is_page:
        return None
    # A splash screen may stand in the mount point until the app starts.
    is_filled = has_mount_point(scene) or any(
        it.opaque or "-" in it.tag or it.attributes.get("id", it.tag) in MOUNT_POINTS for it in scene.elements
    )
    if is_filled and (ROOT_LAYOUT.search(scene.path) or has_app_source(project.required_source(scene.path), project)):
        return main_of_app(scene.path, project)
    return AppMain.PRESENT if _awaits_a_bundler(scene) else None


def _awaits_a_bundler(scene: Scene) -> bool:
    """Its body is one empty custom element, and it has no script yet. The app's source is elsewhere."""
    shown = [it for it in scene.elements if any(around.tag == "body" for around in it.ancestors())]
    is_bare = len(shown) == 1 and "-" in shown[0].tag and not shown[0].text.strip()
    return is_bare and not any(it.tag == "script" for it in scene.elements)


def has_app_source(source: SourceText, project: ProjectFiles) -> bool:
    """Whether a build fills this page from source files that are here, and have audits of their own."""
    folder, name = posixpath.split(source.path)
    for ending, dialect in OWNERS.items():
        if dialect.runtime_script and dialect.runtime_script in source.text:
            return project.exists(nearest(source.path, project.files_ending(ending)) or "")
    if modules := _module_scripts(source):  # as Vite and Parcel name the entry
        entries = [beside(source.path, it.partition("?")[0].lstrip("/")) for it in modules]
    elif name == "index.html":  # the bundler adds the script
        entries = [posixpath.join(app_folder(source.path), it) for it in ENTRIES] + [posixpath.join(folder, "main.ts")]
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
