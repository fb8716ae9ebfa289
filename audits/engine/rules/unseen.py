"""Lists the files that the proof of a fix cannot compare. A fix that depends on one is never graded safe."""

import posixpath
import re
from collections.abc import Iterable
from urllib.parse import urljoin

from msgspec.structs import replace

from audits.engine.browser.network import path_of, url_of
from audits.engine.edits.model import Fix
from audits.engine.markup.scene import Scene
from audits.engine.markup.stylesheets import ONLY_FONTS, REMOTE
from audits.engine.markup.unknowns import UNKNOWN, for_people
from audits.engine.workspace import ProjectFiles

NAMES_LISTED = 3
FILE_NAME = re.compile(r"\.(?:[cm]?js|[ps]?css|sass|less|styl)$", re.IGNORECASE)


def qualified(fix: Fix, not_compared: Iterable[str]) -> Fix:
    phrases = list(dict.fromkeys([*fix.not_compared, *not_compared]))
    return replace(fix, not_compared=phrases, grade="review" if phrases and fix.grade == "safe" else fix.grade)


def unseen_in(scene: Scene, project: ProjectFiles) -> list[str]:
    """The stylesheets and scripts that the page refers to, and that are not among the files."""
    sheets, scripts = list(scene.missing_sheets), []
    for element in scene.elements:
        if element.tag == "script" and (address := element.attributes.get("src", "").strip()):
            scripts += [] if _is_among_files(address, scene, project) else [for_people(address)]
        elif element.tag == "link" and not scene.is_template:
            address = element.attributes.get("href", "").strip()
            if address and "stylesheet" in element.attributes.get("rel", "").lower().split():
                sheets += [] if _is_among_files(address, scene, project) else [address]
    return [
        *listed("the styles of", (it for it in sheets if not ONLY_FONTS.search(it))),
        *listed("the script", scripts),
    ]


def listed(lead: str, names: Iterable[str]) -> list[str]:
    """One phrase for all the names, or none."""
    short = list(dict.fromkeys(map(_short, names)))
    more = f" and {len(short) - NAMES_LISTED} more" if len(short) > NAMES_LISTED else ""
    return [f"{lead} {', '.join(short[:NAMES_LISTED])}{more}"] if short else []


def listed_sheets(paths: list[str]) -> list[str]:
    """Many stylesheets are named by their folder."""
    if len(paths) <= NAMES_LISTED:
        return listed("the look under", paths)
    folder = posixpath.commonpath(paths)
    return [f"the look under the {len(paths)} stylesheets in {f'{folder}/' if folder else 'the project'}"]


def _short(address: str) -> str:
    """A file's name. An address that ends in none is known by its host, and a package by its whole name."""
    path = re.split(r"[?#]", address)[0].rstrip("/")
    if FILE_NAME.search(path):
        return posixpath.basename(path)
    return path.partition("//")[2].partition("/")[0] if REMOTE.match(path) else path or address


def _is_among_files(address: str, scene: Scene, project: ProjectFiles) -> bool:
    if REMOTE.match(address):
        return False
    if not scene.is_template:
        try:
            return project.exists(path_of(urljoin(url_of(scene.path), address)) or "")
        except ValueError:
            return False
    # Only the running application knows the folder that a template's address starts from.
    tail = UNKNOWN.split(re.split(r"[?#]", address)[0])[-1].lstrip("~./").removeprefix("static/")
    return tail.endswith("js") and bool(project.files_ending(f"/{tail}"))
