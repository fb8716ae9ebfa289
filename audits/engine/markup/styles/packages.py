"""The stylesheets of npm packages: from node_modules or, where that is allowed, from the registry."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from audits.engine.markup.dialects.javascript.aliases import read_json
from audits.engine.markup.styles.registry import NotFetched, stylesheets_of
from audits.engine.markup.styles.sharing import dependencies_above, dependencies_in, json_at, table
from audits.engine.markup.styles.versions import NAME, best_version, locked_above
from audits.engine.options import StyleOptions
from audits.engine.source import SourceText
from audits.engine.workspace import EXISTENCE, ProjectFiles, Workspace, folders_above, once

FETCHED = "~fetched/node_modules"  # the made-up folder of what came from the registry
IN_FETCHED = re.compile(rf"{FETCHED}/({NAME}@[^/]*)/(.*)")
CONDITIONS = ("sass", "less", "style", "default", "import", "require")


class Packages:
    def __init__(self, project: ProjectFiles, folder: str, options: StyleOptions) -> None:
        """`folder` is the app's."""
        self.project, self.folder, self.options = project, folder, options
        self._fetched: dict[str, dict[str, str]] = {}

    def is_known(self, name: str, importer: str) -> bool:
        """An app may also import a package that only one of its dependencies asks for."""
        if self._wanted(name, importer) is not None or importer.startswith(FETCHED):
            return True
        return name in once(self.project, locked_above, self.folder)

    def installed(self, name: str, importer: str) -> str | None:
        """The package's folder."""
        folders = dict.fromkeys([*folders_above(importer), *folders_above(f"{self.folder}/_".lstrip("/"))])
        places = [posixpath.join(it, "node_modules", name) for it in folders if not it.startswith("~fetched")]
        places += [f"node_modules/.pnpm/node_modules/{name}"] * ("node_modules/" in importer)
        return next((it for it in places if self.project.exists(f"{it}/package.json")), None)

    def fetched(self, name: str, importer: str, version: str | None = None) -> str:
        """The package's made-up folder. `version` is what a link to a CDN names."""
        wanted, integrity = version or self._wanted(name, importer) or "*", ""
        if version is None:
            locked = once(self.project, locked_above, self.folder).get(name, {})
            if chosen := best_version(wanted, locked) or next(iter(locked), None):
                wanted, integrity = chosen, locked[chosen]
            elif ":" in wanted.removeprefix("catalog:") or "/" in wanted:
                raise NotFetched("it does not come from the registry")
        key, failures = f"{name}@{wanted.replace('/', '')}", self.project.workspace.found(_failures)
        try:
            if key in failures:
                raise NotFetched(failures[key])
            self._fetched[key] = stylesheets_of(name, wanted, integrity, self.options.package_folder)
        except NotFetched as error:
            failures[key] = str(error)
            mark_as_passing(self.project)
            raise
        return f"{FETCHED}/{key}"

    def text_of(self, path: str) -> str | None:
        """Of a fetched file."""
        found = IN_FETCHED.fullmatch(path)
        return self._fetched.get(found[1], {}).get(found[2]) if found else None

    def paths_for(self, package: str, inner: str, language: str) -> Iterator[str]:
        """What `name/inner` may mean, for the package in the folder `package`."""
        manifest = self._manifest(package)
        exports = manifest.get("exports")
        exports = table(exports) if any(it.startswith(".") for it in table(exports)) else {".": exports}
        subpath = f"./{inner}" if inner else "."
        for pattern, target in exports.items():
            start, star, end = pattern.partition("*")
            if pattern == subpath or (star and subpath.startswith(start) and subpath.endswith(end)):
                matched = subpath[len(start) : len(subpath) - len(end)]
                yield from (f"{package}/{it.replace('*', matched)}" for it in _targets(target, language))
        fields = (
            () if inner else (*(["sass"] * (language == "scss")), *(["less"] * (language == "less")), "style", "main")
        )
        yield from (f"{package}/{manifest[it]}" for it in fields if isinstance(manifest.get(it), str))
        yield f"{package}/{inner}"

    def _manifest(self, package: str) -> dict[str, Any]:
        path = f"{package}/package.json"
        return (
            read_json(SourceText(self.text_of(path) or "")) if path.startswith(FETCHED) else json_at(self.project, path)
        )

    def _wanted(self, name: str, importer: str) -> str | None:
        inside = IN_FETCHED.fullmatch(importer)
        own = dependencies_in(self._manifest(f"{FETCHED}/{inside[1]}")) if inside else {}
        of_app = once(self.project, dependencies_above, f"{self.folder}/_".lstrip("/"))
        near = {} if inside else once(self.project, dependencies_above, f"{posixpath.dirname(importer)}/_".lstrip("/"))
        return (own | of_app | near).get(name)


def mark_as_passing(project: ProjectFiles) -> None:
    """The trouble may be gone next time, so the result gets an answer that no later audit will give."""
    project.answers[f"{EXISTENCE}:{FETCHED}"] = ""


def _failures(_workspace: Workspace, _subject: str) -> dict[str, str]:
    return {}


def _targets(target: object, language: str) -> Iterator[str]:
    if isinstance(target, str):
        yield target
    for condition in CONDITIONS:
        if condition in table(target) and (condition not in ("sass", "less") or condition[:1] == language[:1]):
            yield from _targets(table(target)[condition], language)
