"""Finds the file behind a template's stylesheet link, and tells which styles could not be read."""

import re
from urllib.parse import unquote

from audits.engine.markup.unknowns import UNKNOWN
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, beside, folders_above, nearest, once

WEB_ROOTS = ("", "wwwroot/", "static/", "public/")
STATIC_FOLDER = re.compile(r"(?:static|assets)[^/]*/$", re.IGNORECASE)
REMOTE = re.compile(r"(?:[a-z][a-z0-9+.-]*:)?//", re.IGNORECASE)
PREPROCESSED = ("scss", "sass", "less", "stylus", "styl")
MAKES_STYLES = re.compile(r"tailwind|twind|unocss|less(?:\.min)?\.js", re.IGNORECASE)  # of a script's address
NEEDS_A_BUILD = re.compile(
    r"""(?:^|[{;])[ \t]*+(?:@(?:tailwind|apply|use|include|extend|theme)\s|@import ["']tailwindcss|\$[\w-]++\s*:)""",
    re.MULTILINE,
)
LINKED_SHEET = re.compile(r"[^/]\.(?:css|s[ac]ss|less)$", re.IGNORECASE)  # some servers compile what a page links
CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
ONLY_FONTS = re.compile(
    r"//(?:fonts\.(?:googleapis|bunny)\.|use\.typekit\.)|font-?awesome|fontsource|fontello|icomoon|iconfont|/font_\w+\.css"
    r"|-icons?[/@]|/fonts?/"
    r"|(?:fonts?|icons?)(?:[.-]min)?\.css(?:\?|$)",
    re.IGNORECASE,
)


def unread_styles(missing: list[str], loaded: list[str], scripts: list[str], project: ProjectFiles) -> list[str]:
    """What keeps a page from looking as people see it, given its missing and loaded sheets and its missing scripts."""
    unread = [it for it in missing if not (ONLY_FONTS.search(it) or _is_scoped_bundle(it, project))]
    return [*unread, *(it for it in loaded if is_unbuilt(it, project)), *filter(MAKES_STYLES.search, scripts)]


def _is_scoped_bundle(name: str, project: ProjectFiles) -> bool:
    """.NET gathers it from the components' own sheets, which are read with their components."""
    assembly, is_bundle, _ = name.rpartition("/")[2].partition(".styles.css")
    return bool(is_bundle and project.files_ending(f"/{assembly}.csproj"))


def is_unbuilt(path: str, project: ProjectFiles) -> bool:
    source = project.source(path)
    return source is not None and (path.rpartition(".")[2] in PREPROCESSED or project.scan(source, _needs_a_build))


def _needs_a_build(source: SourceText) -> bool:
    return NEEDS_A_BUILD.search(CSS_COMMENT.sub("", source.text)) is not None


def links_styles(attributes: dict[str, str]) -> bool:
    kinds = attributes.get("rel", "").lower().split()
    return any(it.startswith("stylesheet") for it in kinds) and "alternate" not in kinds


def locate_stylesheet(href: str, page: str, project: ProjectFiles) -> str | None:
    return locate_static(href, LINKED_SHEET, page, project)


def locate_static(href: str, ending: re.Pattern[str], page: str, project: ProjectFiles) -> str | None:
    """Understands relative, `/absolute` and `~/` links, and a path after an unknown prefix such as STATIC_URL."""
    return once(project, _located, href, ending, beside(page, "_"))  # a folder's pages link the same files


def _located(project: ProjectFiles, href: str, ending: re.Pattern[str], page: str) -> str | None:
    url = unquote(re.split(r"[?#]", href.strip(), maxsplit=1)[0])
    tail = UNKNOWN.split(url)[-1].lstrip("~/")
    if REMOTE.match(url) or not ending.search(tail):
        return None
    candidates = [beside(page, url)] if url == tail else []
    candidates += [f"{folder}/{root}{tail}".lstrip("/") for folder in folders_above(page) for root in WEB_ROOTS]
    found = next(filter(project.exists, candidates), None)
    # Django gathers the `static` folders of all apps.
    found = found or nearest(page, project.files_ending(f"/static/{tail.removeprefix('static/')}"))
    if found or not UNKNOWN.search(url):
        return found
    # Settings may name other folders, as STATICFILES_DIRS does.
    namesakes = project.files_ending(f"/{tail}")
    return nearest(page, [it for it in namesakes if STATIC_FOLDER.search(it[: -len(tail)])])
