"""Finds the source of a CSS declaration that the browser reported, however it is spelt there."""

import re
from functools import lru_cache

from audits.engine.browser.network import path_of
from audits.engine.browser.observations import Declaration
from audits.engine.colours.css import is_same
from audits.engine.rules.site import Site
from audits.engine.source import SourceText, Span

VALUE = r"#[0-9a-f]{3,8}\b|[a-z-]+\((?:[^()]|\([^()]*\))*\)|[a-z]+|[\d.]+(?:[ ,]+[\d.]+%?){2}"
SPELLINGS = {"background": "background(?:-?color)?", "background-color": "background(?:-?color)?"}
VARIABLE = re.compile(r"var\(\s*(--[\w-]+)")
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# What a framework's scoping adds to a selector, or the engine takes away from it.
SCOPING = {"deep", "ng-deep", "v-deep", "global", "slotted", "is", "host", "body"}
# A library or its build tool opens its output with a comment that minifiers keep, with the version in it.
BANNER = re.compile(r"(?:@charset[^;]*;)?\s*/\*\s*![^/]{0,200}?\bv\d+\.\d+")
MINIFIED_LINE = 2000
SHEETS = (".css", ".scss", ".less")


def places_of(declaration: Declaration, site: Site) -> list[Span]:
    """Where the declaration's value may be written. The last comes first, because it wins in the cascade."""
    places = []
    for region in _regions(declaration, site):
        text = site.write.project.required_source(region.path).text
        for found in _declarations_of(declaration.name, text, region.start, region.end):
            if _same_value(found[1], declaration.value) and _under_selector(text, found.start(), declaration.selector):
                places.append(Span(region.path, *found.span(1)))
    return places[::-1]


@lru_cache(maxsize=256)
def _declarations_of(name: str, text: str, start: int, end: int) -> list[re.Match[str]]:
    spelling = SPELLINGS.get(name, re.escape(name))
    # The quotes and brackets are those of a style object, or of Angular's [style.color].
    pattern = re.compile(rf"(?<![\w-]){spelling}[\"'\]]?\s*[:=]\s*[\"']{{0,2}}\s*({VALUE})", re.IGNORECASE)
    return list(pattern.finditer(text, start, end))


def _regions(declaration: Declaration, site: Site) -> list[Span]:
    scene, project = site.case.scene, site.write.project
    if declaration.selector is None:
        is_written = declaration.node is not None and 0 <= declaration.node < len(scene.elements)
        return [scene.span_of(scene.elements[declaration.node or 0])] if is_written else []
    if declaration.sheet:
        paths = [path_of(declaration.sheet) or ""]
    else:
        styles = (scene.span_of(it).path for it in scene.elements if it.tag == "style")
        paths = [scene.path, *styles, *(path for path in project.paths_read if path.endswith((".css", ".ts")))]
    sources = filter(None, map(project.source, dict.fromkeys(paths)))
    # The next build or install would undo an edit to these.
    return [
        source.span(0, len(source.text))
        for source in sources
        if not (source.path.endswith(".css") and is_built(source, site))
    ]


def is_built(source: SourceText, site: Site) -> bool:
    path, project = source.path, site.write.project
    is_installed = re.search(r"(?:^|/)(?:node_modules|vendor|dist)/|\.min\.css$", path)
    has_source = any(project.exists(path.removesuffix("css") + ending) for ending in ("scss", "less"))
    return bool(is_installed or has_source or project.scan(source, _looks_built))


def _looks_built(source: SourceText) -> bool:
    is_marked = "sourceMappingURL=" in source.text or BANNER.match(source.text) is not None
    return is_marked or max(map(len, source.text.split("\n"))) > MINIFIED_LINE


def _same_value(written: str, reported: str) -> bool:
    ours, theirs = VARIABLE.match(written), VARIABLE.match(reported)
    return ours[1] == theirs[1] if ours and theirs else written == reported or is_same(written, reported)


def _under_selector(text: str, offset: int, selector: str | None) -> bool:
    if selector is None:
        return True
    opening = text.rfind("{", 0, offset)
    if opening < 0 or text.rfind("/*", 0, offset) > text.rfind("*/", 0, offset):
        return False
    written = _words(COMMENT.sub(" ", text[max(0, opening - 2 * len(selector) - 500) : opening]))
    wanted = _words(selector)
    return written[len(written) - len(wanted) :] == wanted


def _words(selector: str) -> list[str]:
    return [word for word in re.findall(r"[\w-]+", selector.lower()) if word not in SCOPING]
