"""Which version of a package a project uses, by its lock file and its package.json."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import msgspec

from audits.engine.markup.styles.sharing import table
from audits.engine.workspace import ProjectFiles, folders_above

LOCK_FILES = ("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock")
NAME = r"(?:@[\w.-]+/)?\w[\w.-]*"
VERSION = r"\d+\.\d+\.\d+(?:-[\w.-]+)?"
HASH = r"sha(?:1|256|384|512)-[\w+/=]+"
LOCK_ENTRIES = {
    "pnpm-lock.yaml": rf"^  '?/?({NAME})[@/]({VERSION})[^\n]*\n    resolution: \{{integrity: ({HASH})",
    # Yarn 2 keeps a hash of its own archive, which says nothing of the registry's.
    "yarn.lock": rf'^"?({NAME})@[^\n]*\n  version:? "?({VERSION})"?\n(?:  resolved [^\n]*\n  integrity "?({HASH}))?',
    "bun.lock": rf'\["({NAME})@({VERSION})", [^\n]*"({HASH})"\]',
}
WANTED = re.compile(r"([\^~]?)\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:\.[x*])*")

Locked = dict[str, dict[str, str]]  # by name and version: the hash of the archive, or ""


def lock_file_above(project: ProjectFiles, folder: str) -> str:
    """The nearest. If there is none, where npm would put it."""
    paths = (posixpath.join(it, name) for it in folders_above(posixpath.join(folder, "_")) for name in LOCK_FILES)
    return next(filter(project.exists, paths), LOCK_FILES[0])


def locked_above(project: ProjectFiles, folder: str) -> Locked:
    path = lock_file_above(project, folder)
    text = (project.read(path) or b"").decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    pattern = LOCK_ENTRIES.get(posixpath.basename(path))
    locked: Locked = defaultdict(dict)
    for name, version, integrity in re.findall(pattern, text, re.MULTILINE) if pattern else _npm_entries(text):
        locked[name][version] = integrity
    return dict(locked)


def _npm_entries(text: str) -> Iterator[tuple[str, str, str]]:
    try:
        lock = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return
    entries = table(lock, "packages") or table(lock, "dependencies")
    for place in entries:
        entry = table(entries, place)
        if re.fullmatch(VERSION, str(entry.get("version"))):
            yield place.rpartition("node_modules/")[2], entry["version"], str(entry.get("integrity", ""))


def best_version(wanted: str, versions: Iterable[str]) -> str | None:
    """The highest that fits `1.2.3`, `^1.2`, `~1.2.3` or `1.x`. Any other range is taken to allow every release."""
    versions = [it for it in versions if re.fullmatch(VERSION, it)]
    if wanted in versions:
        return wanted
    releases = {tuple(map(int, it.split("."))): it for it in versions if "-" not in it}
    if found := WANTED.fullmatch(wanted.strip()):
        lowest = tuple(int(it) for it in found.groups()[1:] if it)
        fixed = {"^": 1 if lowest[0] else 2, "~": 2, "": 3}[found[1]]
        kept = lowest[:fixed]
        releases = {key: it for key, it in releases.items() if key >= lowest and key[: len(kept)] == kept}
    return releases[max(releases)] if releases else None
