"""Builds a sheet once, and keeps it for as long as all that it was built from stays the same."""

import uuid
import zlib
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import msgspec

from audits.engine.findings import UNCOMPILED
from audits.engine.markup.components.marks import module_class
from audits.engine.markup.page_styles import Origin
from audits.engine.markup.styles.app import Entry, Setup
from audits.engine.markup.styles.compiler import COMPILER, FOLDER, BuildFailed, CompilerStopped
from audits.engine.markup.styles.files import Missing, StyleFiles, language_of
from audits.engine.markup.styles.packages import mark_as_passing
from audits.engine.markup.styles.relevance import FRAMEWORK
from audits.engine.markup.styles.scopes import marks_of
from audits.engine.markup.styles.tailwind_config import ConfigReader, theme_keys
from audits.engine.options import StyleOptions
from audits.engine.store import keep, kept
from audits.engine.workspace import ProjectFiles, digest

VERSIONS_KEPT = 3  # of one sheet: a fix is tried beside the original, and a branch beside its base
LANGUAGES = {"css": "css", "postcss": "css", "pcss": "css", "scss": "scss", "sass": "sass", "less": "less"}
BUNDLED_PLUGINS = ("@tailwindcss/forms", "@tailwindcss/typography")


class Rules(msgspec.Struct):
    parts: list[tuple[str, str]] = []  # a slot for Tailwind's classes, or "", and the CSS that follows it
    origins: dict[str, dict[str, Origin]] = {}


class Built(Rules, rename="camel"):
    frame_classes: tuple[str, str] | None = None  # see scripts/frame.js
    palette: dict[str, str] = {}
    theme_keys: dict[str, Origin] = {}
    is_patched: bool = False  # some of the project's own statements were left out for want of a package
    missing: list[Missing] = []
    name: str = ""  # under which the compiler remembers it
    answers: dict[str, str] = {}


def built(project: ProjectFiles, entry: Entry, setup: Setup, options: StyleOptions) -> Built:
    key = f"built/{digest(ascii([_version(), entry, setup, options.fetches]).encode())}"
    versions = _in_memory(key)
    versions += [] if versions else kept(options.build_folder, key, list[Built]) or []
    answer = project.workspace.answer
    found = next((it for it in versions if all(answer(asked) == was for asked, was in it.answers.items())), None)
    if found is None:
        found = _Build(ProjectFiles(project.workspace), entry, setup, options).run(uuid.uuid4().hex)
        versions[:] = [found, *versions[: VERSIONS_KEPT - 1]]
        keep(options.build_folder, key, versions)
    project.answers |= found.answers
    return found


def rules_for(
    project: ProjectFiles, entry: Entry, setup: Setup, options: StyleOptions, classes: tuple[str, ...]
) -> Rules:
    """What Tailwind writes for some classes. Building for a page's own keeps it independent of the other files."""
    name = built(project, entry, setup, options).name
    request = {"task": "generate", "build": name, "classes": classes, "id": f"u{_id_of(entry)}"}
    result = COMPILER.run(request, {})
    if result is None:  # the sheet came from disk
        _Build(ProjectFiles(project.workspace), entry, setup, options).run(name)
        result = COMPILER.run(request, {})
    if result is None:
        raise BuildFailed("Tailwind stopped.")
    return msgspec.convert(result, Rules)


def failure_of(entry: Entry, error: BuildFailed) -> Missing:
    place = f"{error.path or entry.specifier or entry.holder}{f':{error.line}' if error.line else ''}"
    return Missing(f"{place}{UNCOMPILED}{str(error)[:200].rstrip('.')})")


class _Build:
    def __init__(self, project: ProjectFiles, entry: Entry, setup: Setup, options: StyleOptions) -> None:
        self.project, self.entry, self.setup = project, entry, setup
        self.files = StyleFiles(project, setup, options)
        self.theme_keys: dict[str, Origin] = {}
        self.has_plugins = False

    def run(self, name: str) -> Built:
        answers: dict[str, Callable[..., object]] = {
            "find": self.files.find,
            "read": self.files.read,
            "config": self._config,
            "plugin": self._plugin,
            "has_plugins": lambda: self.has_plugins,
        }
        try:
            request = self._request(name)
            result = msgspec.convert(COMPILER.run(request, answers), Built) if request else Built()
        except BuildFailed as error:
            result = Built(is_patched=True)
            self.files.missing.append(failure_of(self.entry, error))
            if isinstance(error, CompilerStopped):
                mark_as_passing(self.project)
        result.missing = list(dict.fromkeys(self.files.missing))
        result.name, result.answers, result.theme_keys = name, self.project.answers, self.theme_keys
        return result

    def _request(self, name: str) -> dict[str, Any] | None:
        entry, setup = self.entry, self.setup
        if entry.text is not None:
            path, text, language = entry.holder, entry.text, entry.language
            if entry.block:  # so that lines and columns are those of the file
                line, column = self.project.required_source(path).position(entry.block.start)
                text = "\n" * (line - 1) + " " * (column - 1) + text
        elif found := self.files.find_entry(entry):
            path, text, language = found, self.files.read(found), language_of(found)
        else:
            return None
        if language not in LANGUAGES:
            raise BuildFailed(f"{language} is not among the languages that are built.", path)
        return {
            **{"task": "build", "name": name, "id": _id_of(entry), "path": path, "text": text},
            **{"language": LANGUAGES[language], "prelude": setup.prelude, "tailwind": setup.tailwind},
            "scope": entry.scope and marks_of(entry.scope),
            "moduleSuffix": entry.is_module and module_class(path, ""),
        }

    def _config(self, specifier: str | None, importer: str) -> dict[str, Any]:
        reader = ConfigReader(self.project)
        path = reader.locate(specifier, importer) if specifier else self.setup.tailwind_config
        if specifier and path is None:
            raise BuildFailed(f"{specifier} was not found.", importer)
        config = reader.read(path) if path else {}
        self.theme_keys |= theme_keys(config)
        data = reader.plain(config)
        self._note_what_is_unread(data, path)
        return data

    def _note_what_is_unread(self, config: dict[str, Any], path: str | None) -> None:
        plugins, presets = (
            it if isinstance(it := config.get(key, []), list) else [{}] for key in ("plugins", "presets")
        )
        for plugin in plugins:
            self._plugin(plugin.get("$package") if isinstance(plugin, dict) else None)
        theme = config.get("theme", {})
        parts = [config, *presets, theme, theme.get("extend", {}) if isinstance(theme, dict) else {}]
        if any(not isinstance(it, dict) or any(key.startswith("$") for key in it) for it in parts):
            self.files.missing.append(Missing(f"{path} (only running it would give the whole theme)"))
        for preset in (it for it in presets if isinstance(it, dict)):
            self._note_what_is_unread(preset, path)

    def _plugin(self, name: str | None) -> None:
        self.has_plugins |= name not in BUNDLED_PLUGINS
        if name and FRAMEWORK.search(name):  # any other only leaves its own classes unknown
            self.files.missing.append(Missing(f"the styles of Tailwind's plugin {name}"))


def _id_of(entry: Entry) -> str:
    """The same after an edit to the sheet."""
    return f"{zlib.crc32(ascii([entry.holder, entry.specifier, entry.block and entry.block.start]).encode()):x}"


@lru_cache(maxsize=512)
def _in_memory(_key: str) -> list[Built]:
    return []


@cache
def _version() -> str:
    """The vendored compilers are named, with their versions, in their licence file."""
    files = [*FOLDER.glob("*.py"), *FOLDER.glob("scripts/*.js"), FOLDER / "vendor/LICENSES.txt"]
    return digest(b"".join(it.read_bytes() for it in sorted(files)))
