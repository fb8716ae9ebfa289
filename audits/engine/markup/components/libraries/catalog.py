"""Finds the entry for an element. index.toml says which library to ask, so that only those in use are loaded."""

import posixpath
import re
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from audits.engine.markup.components.libraries.entries import NAMES_KEPT, Entry, names_in, plain, read_entry
from audits.engine.markup.components.marks import ORIGIN
from audits.engine.markup.tree import Element
from audits.engine.markup.vocabulary import HTML_ELEMENTS
from audits.engine.workspace import ProjectFiles, folders_above

FOLDER = Path(__file__).with_name("data")


class Listing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a library is recognised."""

    packages: tuple[str, ...] = ()  # that it is imported from. What `*` stands for may begin a component's name
    prefixes: dict[str, tuple[str, ...]] = {}  # by dialect: how the tags and directives that need no import begin
    needs: tuple[str, ...] = ()  # for prefixes that others use too: words of which package.json must have one


class Match(NamedTuple):
    library: str  # empty for a11y-studio.yaml
    name: str  # in its plain form
    entry: Entry


@cache
def index() -> dict[str, Listing]:
    return msgspec.toml.decode(FOLDER.with_name("index.toml").read_bytes(), type=dict[str, Listing])


@cache
def entries_of(library: str) -> dict[str, Entry]:
    data = tomllib.loads((FOLDER / f"{library}.toml").read_text(encoding="utf-8"))
    entries = {key: read_entry(written, data.get("defaults", {})) for key, written in data["components"].items()}
    filled, surfaces = names_in(data.get("fills", "")), names_in(data.get("surfaces", ""))
    groups = names_in(data.get("colour_groups", ""))
    classes = {name: it for key, it in data.get("classes", {}).items() for name in names_in(key)}
    return {
        name: msgspec.structs.replace(
            entry,
            fills=name in filled,
            is_surface=name in surfaces,
            classes=classes.get(name, ""),
            colours_inside=name in groups,
        )
        for key, entry in entries.items()
        for name in names_in(key)
    }


class Catalog:
    """The libraries that one file can use."""

    def __init__(self, dialect: str, path: str = "", project: ProjectFiles | None = None) -> None:
        self._dialect, self._path, self._project = dialect, path, project

    def matches(self, element: Element) -> Iterator[Match]:
        """That of the component, then those of its directives."""
        if origin := element.attributes.get(ORIGIN):
            yield from _imported(origin)
        elif element.tag not in HTML_ELEMENTS:
            yield from [it for it in _registered(self._dialect, element.tag) if self._is_installed(it.library)][:1]
        for attribute in element.attributes:
            yield from directives(self._dialect, attribute)

    def has_at_least(self, package: str, major: int) -> bool:
        """By the nearest package.json that lists it. A range without a number, such as `latest`, is new enough."""
        listed = re.compile(rf'"{re.escape(package)}"\s*:\s*"[^"\d]*(\d*)')
        found = next(filter(None, map(listed.search, self._manifests)), None)
        return found is not None and int(found[1][:9] or major) >= major

    def _is_installed(self, library: str) -> bool:
        listing = index()[library]
        if not listing.needs:
            return True
        if not self._manifests:
            return all(listing.prefixes[self._dialect])  # a prefix has to do, if there is one
        return any(word in text for text in self._manifests for word in listing.needs)

    @cached_property
    def _manifests(self) -> list[str]:
        paths = (posixpath.join(folder, "package.json") for folder in folders_above(self._path))
        return [source.text for path in paths if self._project and (source := self._project.source(path))]


@lru_cache(NAMES_KEPT)
def directives(dialect: str, attribute: str) -> tuple[Match, ...]:
    libraries = _libraries_with_prefix(dialect, attribute)
    return tuple(match for library in libraries if (match := _match(library, f"[{plain(attribute)}]")))


@lru_cache(NAMES_KEPT)
def _registered(dialect: str, tag: str) -> tuple[Match, ...]:
    return tuple(match for library in _libraries_with_prefix(dialect, tag) if (match := _match(library, plain(tag))))


def _libraries_with_prefix(dialect: str, name: str) -> list[str]:
    return [it for it, listing in index().items() if plain(name).startswith(listing.prefixes.get(dialect, ()))]


@lru_cache(NAMES_KEPT)
def _imported(origin: str) -> tuple[Match, ...]:
    package, _, exported = origin.rpartition(":")
    exported = exported.removeprefix("default")
    for library, listing in index().items():
        for pattern in listing.packages:
            if found := re.fullmatch(re.escape(pattern).replace(r"\*", "(.*)"), package):
                stem = ("".join(found.groups()) or package).rpartition("/")[2]
                names = [plain(it).removesuffix("root") or "default" for it in (stem + exported, exported)]
                if match := _match(library, *names):
                    return (match,)
    return ()


def _match(library: str, *names: str) -> Match | None:
    entries = entries_of(library)
    for name in (*names, names[-1].removesuffix("root")):
        if name in entries:
            return Match(library, name, entries[name])
    patterns = (it for it in entries if "*" in it and it.startswith("[") == names[0].startswith("["))
    pattern = next((it for it in patterns if fnmatchcase(names[0].strip("[]"), it.strip("[]"))), None)
    return Match(library, names[0], entries[pattern]) if pattern else None
