"""From an import in a stylesheet to its file, by the rules of Sass, Less and the bundlers."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from audits.engine.errors import EmptyFile, FileError
from audits.engine.findings import FETCHABLE
from audits.engine.markup.dialects.javascript.aliases import PACKAGE, Locations, manifests_named
from audits.engine.markup.styles.app import Entry, Setup
from audits.engine.markup.styles.compiler import BuildFailed
from audits.engine.markup.styles.packages import FETCHED, Packages
from audits.engine.markup.styles.registry import NotFetched
from audits.engine.markup.styles.versions import NAME
from audits.engine.markup.stylesheets import ONLY_FONTS, REMOTE
from audits.engine.options import StyleOptions
from audits.engine.workspace import ProjectFiles, beside

SHEET = re.compile(r"\.(?:p?css|postcss|s[ac]ss|less|styl)$", re.IGNORECASE)
TAILWIND = f"{FETCHED}/tailwind/"  # stands for Tailwind's own sheets where Sass imports them
CDNS = (
    rf"(?:cdn\.jsdelivr\.net/npm|unpkg\.com)/({NAME})(?:@([\w.^~-]+))?/?(.*)",
    # These lay a package out in their own way, and name most as npm does.
    rf"(?:cdnjs\.cloudflare\.com/ajax/libs|(?:\w+\.)bootstrapcdn\.com)/(?:twitter-)?({NAME})/(\d[\w.-]*)/(.*)",
)


class Missing(NamedTuple):
    name: str  # for people
    package: str | None = None


class StyleFiles:
    def __init__(self, project: ProjectFiles, setup: Setup, options: StyleOptions) -> None:
        self.project, self.setup, self.options = project, setup, options
        self.packages = Packages(project, setup.folder, options)
        self.locations = Locations(project)
        self.missing: list[Missing] = []

    def find(self, specifier: str, importer: str | None, language: str) -> str | None:
        """None if there is no such file, and "" for one that is elsewhere. With no importer, a path from the root."""
        if importer is None:
            return self._first([specifier], language)
        if ONLY_FONTS.search(specifier) and (REMOTE.match(specifier) or language == "css"):
            return ""
        if REMOTE.match(specifier):
            return self._on_cdn(specifier)
        specifier = specifier.partition("?")[0].removeprefix("pkg:")
        if language == "scss" and specifier.lstrip("~").split("/")[0] == "tailwindcss":
            return f"{TAILWIND}{specifier.lstrip('~')}.css"
        found = self._first(self._own_paths(specifier, importer), language)
        found = found or self._in_package(specifier, importer, language)
        if found is None and language == "css":
            self.missing.append(Missing(beside(importer, specifier) if specifier[:1] == "." else specifier))
        return found

    def find_entry(self, entry: Entry) -> str | None:
        """As `find`. An entry with no holder is a path from the root."""
        if not entry.holder:
            found = self.find(entry.specifier, None, "css")
        elif language_of(entry.specifier) in ("scss", "sass"):
            found = self.find(entry.specifier, entry.holder, "scss")
        else:
            return self.find(entry.specifier, entry.holder, "css")
        self.missing += [Missing(entry.specifier)] * (found is None)
        return found

    def read(self, path: str) -> str:
        if path.startswith(TAILWIND):
            return f'@import url("{path.removeprefix(TAILWIND).removesuffix(".css")}");'
        if path.startswith(FETCHED):
            return self.packages.text_of(path) or ""
        try:
            return self.project.required_source(path).text
        except EmptyFile:
            return ""
        except FileError as error:
            raise BuildFailed(str(error), path) from error

    def _own_paths(self, specifier: str, importer: str) -> Iterator[str]:
        if specifier.startswith("/"):
            yield from (posixpath.join(self.setup.folder, it, specifier[1:]) for it in ("", "public"))
            return
        yield beside(importer, specifier)
        if "node_modules/" in importer:
            return
        yield from (posixpath.join(it, specifier) for it in self.setup.load_paths)  # Sass tries ../name there too
        if not specifier.startswith("."):
            yield posixpath.join(self.setup.folder, specifier)
            yield from self.locations.candidates(re.sub(r"^~(?![/~])", "", specifier), importer)

    def _in_package(self, specifier: str, importer: str, language: str) -> str | None:
        if specifier.startswith("."):  # as from one package to its neighbour
            specifier = beside(importer, specifier)
            if "node_modules/" not in specifier:
                return None
        found = PACKAGE.fullmatch(specifier.rpartition("node_modules/")[2].removeprefix("~").removeprefix("/"))
        if not found:
            return None
        name, inner = found[1], found[2] or ""
        if folder := self.packages.installed(name, importer):
            return self._first(self.packages.paths_for(folder, inner, language), language)
        if self.project.look_up(manifests_named, name):  # the project's own, whatever the registry has by that name
            return None
        is_surely_package = re.match(r"[~@][\w@]", specifier) or "node_modules/" in specifier
        if not (is_surely_package or self.packages.is_known(name, importer)):
            return None
        return self._fetched(name, [inner], importer, language, found[0])

    def _on_cdn(self, url: str) -> str:
        address = re.split(r"[?#]", url)[0].partition("//")[2]
        found = next(filter(None, (re.fullmatch(it, address) for it in CDNS)), None)
        if not found:
            self.missing.append(Missing(url))
            return ""
        name, version, inner = found.groups()
        # A CDN minifies what the package does not.
        names = [f"{base}{it}" for it in (inner, inner.replace(".min.", ".")) for base in ("", "dist/", "build/")]
        return self._fetched(name, names, "", "css", url, version or "*")

    def _fetched(
        self, name: str, inners: list[str], importer: str, language: str, written: str, version: str | None = None
    ) -> str:
        why = FETCHABLE
        if self.options.fetches:
            try:
                folder = self.packages.fetched(name, importer, version)
                paths = (path for it in inners for path in self.packages.paths_for(folder, it, language))
                if path := self._first(paths, language):
                    return path
                why = " (not in the package)"
            except NotFetched as error:
                why = f" ({error})"
        if not ONLY_FONTS.search(written):
            self.missing.append(Missing(written + why, name))
        return ""

    def _first(self, paths: Iterable[str], language: str) -> str | None:
        for path in paths:
            if found := next(filter(self._exists, _spellings(posixpath.normpath(path), language)), None):
                return found
        return None

    def _exists(self, path: str) -> bool:
        if path.startswith("~fetched"):
            return self.packages.text_of(path) is not None
        if "node_modules/" in path:  # what is read is noted, and a package's files change with its package.json
            return self.project.workspace.exists(path)
        return self.project.exists(path)


def language_of(path: str) -> str:
    ending = path.rpartition(".")[2].lower()
    return ending if ending in ("scss", "sass", "less", "styl") else "css"


def _spellings(path: str, language: str) -> list[str]:
    """The likeliest first, since each that is tried is noted."""
    folder, name = posixpath.split(path)
    if language != "scss":
        return [path] if SHEET.search(path) else [f"{path}.{language}", f"{path}/index.{language}"]
    if SHEET.search(path):
        return [path, posixpath.join(folder, f"_{name}")]
    names = [f"_{name}.scss", f"{name}.scss", f"{name}/_index.scss", f"{name}/index.scss", f"_{name}.sass"]
    names += [f"{name}.sass", f"{name}/_index.sass", f"{name}/index.sass", f"{name}.css"]
    return [posixpath.join(folder, it) for it in names]
