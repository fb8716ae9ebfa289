"""The project's stylesheets and scripts, and which of them bear on a page, whether it links them or not."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from audits.engine.errors import FileError
from audits.engine.fixes.proof.scripts import attributes_used_in, packages_in, queries_in
from audits.engine.fixes.proof.selectors import Rule, RuleIndex, is_generic
from audits.engine.fixes.proof.stylesheets import imports_in, rules_in, split
from audits.engine.markup.dialects import DIALECTS, OWNERS
from audits.engine.markup.stylesheets import ONLY_FONTS, REMOTE
from audits.engine.workspace import Workspace

SHEETS = (".css", ".scss", ".sass", ".less", ".styl")
SCRIPTS = (".js", ".mjs", ".cjs", ".ts", *(ending for ending, it in OWNERS.items() if it.may_be_only_code))
COMPONENTS = tuple(ending for ending, it in OWNERS.items() if it.is_single_file_component)
SCOPED = (".component", ".module", *(ending for ending, it in OWNERS.items() if it.has_scoped_sheets))
EMBEDDED = re.compile(r"<(style|script)\b([^>]*)>(.*?)</\1\s*>", re.DOTALL | re.IGNORECASE)
HANDLER = re.compile(r"""\son[a-z]+\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.IGNORECASE)
COMPONENT_STYLES = re.compile(r"\bstyles\s*:\s*\[?\s*`([^`]*)`")
COMPONENT_SHEET = re.compile(rf"(?:{'|'.join(map(re.escape, SCOPED))})\.\w+$")
LEAVES_SCOPE = re.compile(r"deep|:global|>>>")
LIBRARY = re.compile(r"(?:^|/)(?:vendors?|wwwroot/lib|third[-_]?party)/|[.-]min\.\w+$")
# What these import never reaches a page, or only stands in for what a browser lacks.
TOOLING = re.compile(
    r"\.(?:conf|config|spec|test)\.|(?:^|/)(?:\.\w|(?:tests?|__tests__|e2e|cypress)/|(?:test|setupTests|polyfills|gulpfile)\.)"
)
INSTALLED = re.compile(r"""node_modules/([^"']+\.(?:s?css|less|js))["']""")
HOST_PAGES = ("/index.html", *(f"/{name}" for it in reversed(DIALECTS.values()) for name in it.host_pages))
LOADED_REMOTELY = re.compile(
    r"""<script\b[^>]*\ssrc=["']((?:https?:)?//[^"']+)|<link\b(?=[^>]*stylesheet)[^>]*\shref=["']((?:https?:)?//[^"']+)"""
)
BUILT_IN = ("sass:", "data:", "tailwindcss")
MINIFIED_LINE = 2000
FOCUSABLE_LIST = 3  # a query for this many kinds of element asks for whatever takes focus


@dataclass
class Code:
    """What one file holds."""

    path: str
    everywhere: list[Rule] = field(default_factory=list)
    own: list[Rule] = field(default_factory=list)  # for the page or component that it belongs to
    unread: list[str] = field(default_factory=list)  # what it brings in from outside the files


class ProjectCode:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._codes: dict[str, Code] = {}
        self._indexes: dict[str, RuleIndex] = {}

    def indexes_for(self, sources: Iterable[str]) -> list[RuleIndex]:
        """`sources` are the files that a page is made of."""
        paths = sorted({it for path in sources for it in (path, *self._companions.get(_stem(path), ()))})
        for path in set(paths) - self._indexes.keys():
            self._indexes[path] = RuleIndex(self._code(path).own)
        return [self._shared, *(self._indexes[path] for path in paths if self._indexes[path].rules)]

    def sheets_for(self, sources: set[str]) -> list[str]:
        own = {it for path in sources for it in self._companions.get(_stem(path), ())}
        return [*sorted(it for it in own if it.endswith(SHEETS)), *self._global_sheets]

    def unread_by(self, paths: Iterable[str]) -> list[str]:
        """What these files bring in from outside the project."""
        return [it for path in sorted(paths) for it in self._code(path).unread if not ONLY_FONTS.search(it)]

    @cached_property
    def imported(self) -> list[str]:
        """What any stylesheet or script brings in."""
        return self.unread_by(self._paths)

    @cached_property
    def loaded_by_hosts(self) -> list[str]:
        """What the pages that host components load from elsewhere."""
        hosts = (path for ending in HOST_PAGES for path in self._workspace.files_ending(ending))
        remote = ("".join(it) for path in hosts for it in LOADED_REMOTELY.findall(self._text(path)))
        return [it for it in remote if not ONLY_FONTS.search(it)]

    @cached_property
    def _paths(self) -> list[str]:
        endings = (*SHEETS, *SCRIPTS, *COMPONENTS, "/angular.json")
        return sorted(path for ending in endings for path in self._workspace.files_ending(ending))

    @cached_property
    def _global_sheets(self) -> list[str]:
        return [it for it in self._paths if it.endswith(SHEETS) and not self._is_scoped(it)]

    @cached_property
    def _companions(self) -> dict[str, list[str]]:
        """`list.html`, `list.ts` and `list.scss` make one component."""
        companions: dict[str, list[str]] = {}
        for path in self._paths:
            companions.setdefault(_stem(path), []).append(path)
        return companions

    @cached_property
    def _shared(self) -> RuleIndex:
        return RuleIndex(rule for path in self._paths for rule in self._code(path).everywhere)

    def _is_scoped(self, sheet: str) -> bool:
        scripts = (self._text(it) for it in self._companions.get(_stem(sheet), ()) if it.endswith(".ts"))
        components = [text for text in scripts if "@Component" in text]
        is_shared = any("ViewEncapsulation.None" in text for text in components)
        return bool(components or COMPONENT_SHEET.search(sheet)) and not is_shared

    def _text(self, path: str) -> str:
        with suppress(FileError):
            return self._workspace.source(path).text
        return ""

    def _code(self, path: str) -> Code:
        if path not in self._codes:
            self._codes[path] = code = Code(path)
            text = self._text(path)
            if path.endswith(SHEETS):
                self._add_styles(code, text, self._is_scoped(path), path.endswith((".sass", ".styl")))
            elif path.endswith(SCRIPTS):
                _add_script(code, text, is_shared=True)
                for styles in COMPONENT_STYLES.findall(text):
                    self._add_styles(code, styles, is_scoped=True)
            elif path.endswith("angular.json"):
                code.unread += INSTALLED.findall(text)
            else:
                self._add_embedded(code, text)
        return self._codes[path]

    def _add_embedded(self, code: Code, text: str) -> None:
        is_component = code.path.endswith(COMPONENTS)
        for tag, attributes, content in EMBEDDED.findall(text):
            if tag.lower() == "script":
                _add_script(code, content, is_component)
            else:
                is_scoped = not is_component or re.search(r"\b(?:scoped|module)\b", attributes) is not None
                self._add_styles(code, content, is_scoped, re.search("sass|styl", attributes) is not None)
        _add_script(code, "\n".join(map("".join, HANDLER.findall(text))), is_shared=False)

    def _add_styles(self, code: Code, text: str, is_scoped: bool, is_indented: bool = False) -> None:
        for selectors in rules_in(text, is_indented):
            stays = is_scoped and not any(map(LEAVES_SCOPE.search, selectors))
            (code.own if stays else code.everywhere).append(Rule(tuple(selectors), code.path, "style"))
        code.unread += [it for it in imports_in(text) if not it.startswith(BUILT_IN) and not self._has(it)]

    def _has(self, imported: str) -> bool:
        name = posixpath.splitext(posixpath.basename(imported.rstrip("/")))[0].removeprefix("_")
        return not REMOTE.match(imported) and not imported.startswith("~") and name in self._sheet_names

    @cached_property
    def _sheet_names(self) -> set[str]:
        """Sass imports a file with or without its underscore and ending, or a folder's index."""
        sheets = (posixpath.splitext(it)[0] for it in self._paths if it.endswith(SHEETS))
        return {posixpath.basename(re.sub(r"/_?index$", "", it)).removeprefix("_") for it in sheets}


def _add_script(code: Code, text: str, is_shared: bool) -> None:
    is_library = bool(LIBRARY.search(code.path)) or any(len(line) > MINIFIED_LINE for line in text.split("\n"))
    for rule, is_local in _script_rules(code.path, text, is_library):
        (code.everywhere if is_shared and not is_local else code.own).append(rule)
    code.unread += [] if is_library or TOOLING.search(code.path) else packages_in(text)


def _script_rules(path: str, text: str, is_library: bool) -> Iterator[tuple[Rule, bool]]:
    """Each rule, and whether it holds only for the script's own page or component."""
    for query in dict.fromkeys(queries_in(text)):
        selectors = tuple(split(query.selector, ","))
        names_kinds = all(is_generic(it) and not re.search(r"\[(?:role|aria-|data-)", it) for it in selectors)
        # A library's `div` is about the elements that it makes itself.
        if not (names_kinds and is_library):
            is_broad = names_kinds and len(selectors) >= FOCUSABLE_LIST
            yield Rule(selectors, path, "hook" if is_broad else "script"), names_kinds and query.is_relative
    for name in () if is_library else sorted(attributes_used_in(text)):
        yield Rule((f"[{name}]",), path, "hook"), False


def _stem(path: str) -> str:
    folder, name = posixpath.split(path)
    return posixpath.join(folder, name.partition(".")[0])
