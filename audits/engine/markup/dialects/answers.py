"""The base of a dialect's `answers.py`: reads and writes an expression that answers a fix's question."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from audits.engine.markup.dialects.literals import STRING
from audits.engine.markup.dialects.spelling import Spelling
from audits.engine.source import SourceText
from audits.engine.workspace import Workspace

NAME = re.compile(r"(?<![\w$])(?<![^.]\.)(?:[^\W\d]|\$)[\w$]*")  # but not a member's
BRACES = re.compile(r"\{\{(.*?)\}\}(?!\})")
# Signs that a component gets names from another file.
INHERITS = re.compile(
    r"\b(?:mixins|extends)\b|@inherits|\.\.\.\w|<script[^>]*\ssrc=|defineProps[<(]\s*\w|\bclass\s+\w+(?:<\w+>)?\s*:"
)


class BadExpression(Exception):
    """The message tells a person why the answer is refused."""


class Malformed(Exception):
    """It is not one expression that only gives a value."""


class Code(NamedTuple):
    text: str


Parts = list[str | Code]


class Names(NamedTuple):
    variables: list[str]
    filters: list[str]  # or Angular's pipes


class Local(NamedTuple):
    """A name that a loop or a block declares, and where it holds."""

    name: str
    start: int
    end: int


class Scope(NamedTuple):
    """A place in a template, and the names that the template's loops and blocks declare."""

    source: SourceText
    at: int
    locals: list[Local]
    workspace: Workspace

    @property
    def nearest(self) -> list[str]:
        """The names of the loops and blocks around the place, the innermost first."""
        around = [it for it in self.locals if it.start <= self.at <= it.end]
        return list(dict.fromkeys(it.name for it in sorted(around, key=lambda it: -it.start)))


class Expressions(ABC):
    """The defaults suit a language that writes `{{ code }}`."""

    built_in_names: frozenset[str] = frozenset()
    built_in_filters: frozenset[str] = frozenset()
    example_owner = "item"
    example_member = "name"
    accessor = "."  # between an object and its member
    escapes_strings = True  # whether an expression's own string literals are escaped when shown

    @abstractmethod
    def names_in(self, code: str) -> Names:
        """Raises Malformed."""

    @abstractmethod
    def locals_in(self, source: SourceText) -> list[Local]: ...

    @abstractmethod
    def code_in(self, source: SourceText) -> Iterator[tuple[int, str]]:
        """Each stretch of code in a template, with its offset."""

    def companions(self, path: str) -> list[str]:
        """The other files that may give the template names."""
        return []

    def is_closed(self, name: str, companions: list[str]) -> bool:
        """Whether such a name can only come from the template and the text of its companions."""
        return name[0].islower()  # not a type, or a plugin's `$t`

    def has(self, name: str, scope: Scope) -> bool | None:
        """For a name that no enclosing loop declares. None if it could come from outside the files."""
        own = [it for it in scope.locals if it.name == name]
        paths = filter(scope.workspace.exists, self.companions(scope.source.path))
        texts = (scope.workspace.read(it).decode(errors="replace") for it in paths)
        companions = [re.sub(r"\btemplate\s*:\s*`[^`]*`", "", it) for it in texts]
        uses = (code for at, code in self.code_in(scope.source) if not any(it.start <= at <= it.end for it in own))
        if any(name in NAME.findall(code) for code in (*uses, *companions)):
            return True
        is_closed = self.is_closed(name, companions) and not any(map(INHERITS.search, (scope.source.text, *companions)))
        return False if own or is_closed else None

    def parts(self, answer: str) -> Parts:
        """Every dialect takes `p.name`, `{{ p.name }}` and `Photo of {{ p.name }}`."""
        if BRACES.search(answer):
            return split_at(BRACES, answer)
        return self.marked_parts(answer)

    def marked_parts(self, answer: str) -> Parts:
        """Splits it at the dialect's own marks, if it has any."""
        return [Code(answer)]

    def output(self, code: str, before: str, after: Parts) -> str:
        """The code as it is written among text."""
        return f"{{{{ {code} }}}}"

    def as_text(self, parts: Parts) -> str:
        text = ""
        for at, part in enumerate(parts):
            text += Spelling().text(part) if isinstance(part, str) else self.output(part.text, text, parts[at + 1 :])
        return text

    def as_attribute(self, name: str, quote: str, parts: Parts, is_on_component: bool) -> str:
        return f"{name}={quote}{self.as_text(parts)}{quote}"

    def check_place(self, scope: Scope, before: str, after: str) -> None:  # noqa: B027
        """Raises BadExpression if an edit, `before` and `after` it gets the expression, would break what holds it."""


class ServerExpressions(Expressions):
    def is_closed(self, name: str, companions: list[str]) -> bool:
        return False  # a view may pass any name


def split_at(output: re.Pattern[str], answer: str) -> Parts:
    """The pattern's one group is the code. An answer with no such mark is all code."""
    pieces = output.split(answer)
    return [Code(it.strip()) if at % 2 or len(pieces) == 1 else it for at, it in enumerate(pieces)]


def block_locals(marks: Iterator[re.Match[str]]) -> list[Local]:
    """A mark with the group `names` opens a block, and any other closes one."""
    found, opened = [], []
    for mark in marks:
        if mark["names"] is not None:
            opened.append(mark)
        elif opened:
            opening = opened.pop()
            found += [Local(it, opening.start(), mark.start()) for it in NAME.findall(opening["names"])]
    return found


def only_code(parts: Parts) -> str | None:
    return parts[0].text if len(parts) == 1 and isinstance(parts[0], Code) else None


def outside_strings(answer: str) -> str:
    return re.sub(rf"{STRING}|`[^`]*`", "", answer)


def declared_names(matches: Iterator[re.Match[str]]) -> list[str]:
    return [name for match in matches for group in match.groups() for name in NAME.findall(group or "")]


def closing_brace(text: str, start: int) -> int:
    """Where the brace that opens just before `start` is closed."""
    depth = 1
    for brace in re.compile(r"[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)
