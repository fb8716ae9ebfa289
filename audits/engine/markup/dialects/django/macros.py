"""Jinja's macros: their parameters, and the names that an import brings."""

import re
from typing import NamedTuple

from audits.engine.markup.dialects.django.code import NAME, Arguments, split
from audits.engine.markup.dialects.django.lexer import Tag
from audits.engine.markup.dialects.django.parser import Compound, Node, Parsed
from audits.engine.markup.dialects.django.scope import Scope

CONTEXT = re.compile(r"\swith(?:out)?\s+context$")


class Macro(NamedTuple):
    """A macro, or the body of a `call`."""

    node: Compound
    signature: str  # what stands between the brackets
    scope: Scope

    def scope_for(self, given: Arguments | None) -> Scope:
        """Without arguments, every parameter is unknown."""
        parameters = [split(it, "=") for it in split(self.signature, ",") if it]
        is_open = given is None or any(it.startswith("*") for it in given.positional)
        positional = [it for it in given.positional if not it.startswith("*")] if given else []
        named = given.named if given else {}
        scope = self.scope.child({"caller": named.get("caller", "caller" if is_open else "None")})
        for index, (name, *default) in enumerate(parameters):
            code = positional[index] if index < len(positional) else named.get(name)
            scope.bind(name, code or (name if is_open else scope.resolve("=".join(default) or "None")))
        return scope


def define(node: Compound, scope: Scope) -> tuple[str, Macro]:
    name, _, rest = node.tag.code.partition("(")
    return name.strip(), Macro(node, rest.rpartition(")")[0], scope)


def caller_of(node: Compound, scope: Scope) -> tuple[str, Macro]:
    """The call that a `call` tag makes, and its body as the macro `caller`."""
    code = node.tag.code
    signature, _, called = code[1:].partition(")") if code.startswith("(") else ("", "", code)
    return called.strip(), Macro(node, signature, scope)


def imported(tag: Tag) -> tuple[str, dict[str, str]]:
    """The code for the file's name, and for each new name the one that it has in that file: "" for the whole."""
    file, *rest = split(CONTEXT.sub("", tag.code), "as" if tag.name == "import" else "import")
    if tag.name == "import":
        return file, dict.fromkeys(rest[:1], "")
    names = [re.findall(NAME, it) for it in "".join(rest).split(",")]
    return file, {it[-1]: it[0] for it in names if it}


def definitions(library: Parsed) -> list[Node]:
    """What an import runs for its names; the rest only prints."""
    tags = [(it, it.tag if isinstance(it, Compound) else it) for it in library.nodes if isinstance(it, Compound | Tag)]
    return [node for node, tag in tags if tag.name in ("macro", "set", "import", "from")]
