"""Which names an expression may use at one place in a template."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from audits.engine.edits.model import Edit
from audits.engine.markup.dialects.django.lexer import Output, Tag, tokens_of
from audits.engine.markup.dialects.javascript.outline import Outliner, every_tag
from audits.engine.markup.dialects.javascript.scopes import SCOPES, declared_in
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node, parse_module
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText
from audits.engine.workspace import Workspace, folders_above

NAME = re.compile(r"(?<![\w$])(?<![^.]\.)(?:[^\W\d]|\$)[\w$]*")  # but not a member's
SERVER_BLOCKS = {"for": r"^(.*?)\sin\s", "with": r"(\w+)\s*=|\sas\s+(\w+)", "macro": r"\((.*)"}
# By attribute: the part of `name=value` that declares names.
DIRECTIVES = re.compile(
    r"^v-for=(.*?)\s(?:in|of)\s|^(?:v-slot|#|slot-scope)[^=]*=(.*)|^let-([\w$]+)|(?:\blet|\sas)\s+([\w$]+)", re.DOTALL
)
BRACED_LOOP = re.compile(
    r"(?:@for|\bforeach|\bfor)\s*\(\s*(?:[\w.<>\[\]?]+\s+)?(\w+|\([^()]*\))\s*(?:\sof\s|\sin\s|=)[^{]*\{"
)
BRACED_CODE = re.compile(r"@(?:code|functions)?\s*\{")
CLIENT_CODE = re.compile(
    r"""\{\{.*?\}\}|\s(?:#|let-)[\w-]+(?!=)\b|\s(?:[\[(:@*#]|v-|let-)[^\s=>]*=(?:"[^"]*"|'[^']*')"""
    r"|@(?:if|else if|for|let|switch)\b[^{<]*|<script\b.*?</script>",
    re.DOTALL,
)
RAZOR_CODE = re.compile(r"""@[^<\n@]*|Context="\w+"|\bvar\s+\w+""")
# Signs that a component gets names from another file.
INHERITS = re.compile(
    r"\b(?:mixins|extends)\b|@inherits|\.\.\.\w|<script[^>]*\ssrc=|defineProps[<(]\s*\w|\bclass\s+\w+(?:<\w+>)?\s*:"
)
SCRIPT_GLOBALS = words("Math Date JSON Number String Intl encodeURIComponent parseInt parseFloat")
BUILT_IN = {
    "django": words("forloop"),
    "jinja": words("loop"),
    "jsx": SCRIPT_GLOBALS | words("window document location process"),
    "vue": SCRIPT_GLOBALS | words("$attrs $props $slots"),
    "angular": words("$any $index $count $first $last $even $odd"),
    "razor": words("string nameof Model ViewBag ViewData User"),
    "blazor": words("string nameof context"),
}


class Local(NamedTuple):
    """A name that a loop or a block declares, and where it holds."""

    name: str
    start: int
    end: int


class Scope:
    def __init__(self, edit: Edit, dialect: str, workspace: Workspace) -> None:
        self._source, self._at = workspace.source(edit.path), edit.start
        self._dialect, self._workspace = dialect, workspace
        finder = {"django": _server_locals, "jinja": _server_locals, "jsx": _script_locals}.get(dialect)
        self._locals = workspace.scan(self._source, finder or _markup_locals)

    @property
    def nearest(self) -> list[str]:
        """The names of the loops and blocks around the place, the innermost first."""
        around = [it for it in self._locals if it.start <= self._at <= it.end]
        return list(dict.fromkeys(it.name for it in sorted(around, key=lambda it: -it.start)))

    def has(self, name: str) -> bool | None:
        """None where the name could come from outside the files, as a view's context does."""
        if name in self.nearest or name in BUILT_IN[self._dialect]:
            return True
        own = [it for it in self._locals if it.name == name]
        if self._dialect == "jsx":
            return self._is_declared(name) or (None if name[0].isupper() and not own else False)
        companions = self._companions()
        uses = (code for at, code in self._code() if not any(it.start <= at <= it.end for it in own))
        if any(name in NAME.findall(code) for code in (*uses, *companions)):
            return True
        if self._dialect in ("django", "jinja") or not name[0].islower():  # a type, or a plugin's `$t`
            return False if own else None
        is_whole = self._dialect != "angular" or bool(companions)
        return False if own or (is_whole and not any(map(INHERITS.search, (self._source.text, *companions)))) else None

    def uses_filter(self, name: str) -> bool:
        return re.search(rf"\|\s*{name}\b", self._source.text) is not None

    def _code(self) -> Iterator[tuple[int, str]]:
        text = self._source.text
        if self._dialect in ("django", "jinja"):
            yield from ((it.span.start, it.code) for it in tokens_of(self._source) if isinstance(it, Tag | Output))
        elif self._dialect in ("razor", "blazor"):
            yield from ((it.start(), it[0]) for it in RAZOR_CODE.finditer(text))
            yield from ((it.start(), text[it.end() : _closing(text, it.end())]) for it in BRACED_CODE.finditer(text))
        else:
            yield from ((it.start() + 1, it[0]) for it in CLIENT_CODE.finditer(text))

    def _companions(self) -> list[str]:
        """The code in other files that gives the template names."""
        path = self._source.path
        if self._dialect == "angular":
            paths = [f"{path.rpartition('.')[0]}.ts"]
        elif self._dialect in ("razor", "blazor"):
            imports = "_Imports.razor" if self._dialect == "blazor" else "_ViewImports.cshtml"
            paths = [f"{path}.cs", *(f"{it}/{imports}".lstrip("/") for it in folders_above(path))]
        else:
            return []
        texts = (self._workspace.read(it).decode(errors="replace") for it in paths if self._workspace.exists(it))
        return [re.sub(r"\btemplate\s*:\s*`[^`]*`", "", it) for it in texts]

    def _is_declared(self, name: str) -> bool:
        place = node_at(self._source, self._at, self._workspace)
        if any(name in declared_in(it) for it in place.ancestors() if it.kind in SCOPES):
            return True
        module = self._workspace.scan(self._source, _module)
        heads = (it.code.rpartition("from")[0] for it in module.parts if it.kind == "import_statement")
        return any(name in NAME.findall(it) for it in heads)


def node_at(source: SourceText, offset: int, workspace: Workspace) -> Node:
    """The innermost piece of a script's syntax at an offset."""
    around = workspace.scan(source, _module).walk(lambda it: it.start <= offset <= it.end)
    return [it for it in around if it.start <= offset <= it.end][-1]


def _module(source: SourceText) -> Node:
    return parse_module(source, with_jsx=not source.path.endswith(".ts"))


def _script_locals(source: SourceText) -> list[Local]:
    """The parameters of callbacks, as in `products.map((p) => …)`."""
    callbacks = (
        it for it in _module(source).walk() if it.kind in FUNCTIONS and it.parent and it.parent.kind == "arguments"
    )
    return [
        Local(name.code, callback.start, callback.end)
        for callback in callbacks
        for name in (callback.get("parameter") or callback["parameters"]).walk(lambda it: it.kind != "type_annotation")
        if name.kind in ("identifier", "shorthand_property_identifier_pattern")
    ]


def _server_locals(source: SourceText) -> list[Local]:
    found, opened = [], []
    for tag in (it for it in tokens_of(source) if isinstance(it, Tag)):
        if tag.name in SERVER_BLOCKS:
            opened.append(tag)
        elif opened and tag.name == f"end{opened[-1].name}":
            opening = opened.pop()
            names = _declared(re.finditer(SERVER_BLOCKS[opening.name], opening.code, re.DOTALL))
            found += [Local(it, opening.span.start, tag.span.start) for it in names]
    return found


def _markup_locals(source: SourceText) -> list[Local]:
    """Those of Vue's and Angular's directives, and of Angular's and Razor's loops."""
    text = source.text
    found = [
        Local(name, loop.start() - 1, _closing(text, loop.end()))
        for loop in BRACED_LOOP.finditer(text)
        for name in NAME.findall(loop[1])
    ]
    for tag in every_tag(Outliner(source).read()):
        written = (
            f"{it.name}={it.value or ''}" for it in tag.opening.attributes if re.match(r"[*#]|v-|let-|slot-", it.name)
        )
        names = [name for it in written for name in _declared(DIRECTIVES.finditer(it))]
        end = tag.closing.start if tag.closing else tag.opening.end if tag.is_empty_by_syntax else len(text)
        found += [Local(it, tag.opening.start, end) for it in names]
    return found


def _declared(matches: Iterator[re.Match[str]]) -> list[str]:
    return [name for match in matches for group in match.groups() for name in NAME.findall(group or "")]


def _closing(text: str, start: int) -> int:
    """Where the brace that opens just before `start` is closed."""
    depth = 1
    for brace in re.compile(r"[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)
