"""Gives each parameter of a followed component its value: the caller's, its default, or an unknown one."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from audits.engine.markup.dialects.blazor.folding import operand, quoted
from audits.engine.markup.dialects.blazor.members import Members, Parameter
from audits.engine.markup.dialects.blazor.scope import Scope
from audits.engine.markup.dialects.razor.expansion import content_of, is_blank
from audits.engine.markup.dialects.razor.expressions import NOTHING, Output
from audits.engine.markup.dialects.razor.nodes import Attribute, Expression, Node, Tag
from audits.engine.markup.pieces import Call, Markup, Piece
from audits.engine.markup.vocabulary import words

FOR_THE_COMPILER = words("@ref @key @rendermode @formname Context")
TEXT = re.compile(r"(?:System\.)?[sS]tring\??")
STARTS_AS_NULL = re.compile(rf"{TEXT.pattern}|.*\?|(?:RenderFragment|EventCallback|MarkupString|Func|Action)\b.*")
ZEROS = {"bool": "false", "int": "0"}


class Writer(Protocol):
    """The file, or the use of a component, in which an argument is written."""

    call: Call | None

    def resolve(self, code: str) -> str: ...
    def attribute(self, attribute: Attribute) -> list[Piece]: ...
    def known(self, code: str, output: Output) -> list[Piece] | None: ...


class Argument(NamedTuple):
    attribute: Attribute
    writer: Writer

    def code(self, is_text: bool) -> str:
        """In the audited file's terms. Only a string parameter takes text without quotes."""
        attribute, resolve = self.attribute, self.writer.resolve
        if not any("=" in it.text for it in attribute.opening):
            return "true"
        if len(attribute.value) == 1 and isinstance(attribute.value[0], Expression):
            return resolve(attribute.value[0].code)
        is_code = attribute.name.startswith("@") or (attribute.written.text and not attribute.value)
        if is_code or not is_text or not all(isinstance(it, Markup | Expression) for it in attribute.value):
            return resolve(attribute.code)
        if attribute.literal is not None:
            return quoted(attribute.literal)
        terms = (it for it in attribute.value if isinstance(it, Markup | Expression))
        return " + ".join(
            ['""', *(quoted(it.text) if isinstance(it, Markup) else operand(resolve(it.code)) for it in terms)]
        )


@dataclass
class Arguments:
    by_name: dict[str, Argument] = field(default_factory=dict)
    is_open: bool = False  # a dictionary that is not known may hold any other

    def add(self, argument: Argument) -> None:
        self.by_name[name_of(argument.attribute)] = argument


def name_of(attribute: Attribute) -> str:
    return attribute.name.lower().removesuffix(":get").removeprefix("@bind-").removeprefix("@")


class Binding:
    """One use of a component."""

    def __init__(self, members: Members, mark: str, arguments: Arguments, content: list[Node]) -> None:
        self.scope = Scope(members, mark)
        self.arguments = arguments
        self.unmatched = Arguments(is_open=arguments.is_open or not members.is_complete)
        self.unmatched_name: str | None = None  # as `Scope.resolve` gives it
        # By name as `Scope.resolve` gives it: child content, or the attribute that names a RenderFragment.
        self.fragments: dict[str, list[Node] | Argument] = {}
        self.unplaced: set[str] = set()

        for name, argument in arguments.by_name.items():
            written = argument.attribute.name
            is_ours = name in members.parameters or written in FOR_THE_COMPILER or written in members.type_parameters
            if not is_ours and not written.startswith("@bind") and not (written[0] == "@" and ":" in written):
                self.unmatched.add(argument)
        for parameter in members.parameters.values():
            self._bind(parameter)
        if members.is_input and not arguments.is_open:
            classes = arguments.by_name.get("class")
            self.scope.values["CssClass"] = classes.code(is_text=True) if classes else '""'
        self._bind_content(content)

    def _bind(self, parameter: Parameter) -> None:
        scope, name = self.scope, parameter.name
        argument = self.arguments.by_name.get(name.lower())
        is_text, may_change = TEXT.fullmatch(parameter.type) is not None, name in scope.members.assigned
        code = argument.code(is_text) if argument else self._default(parameter)
        if parameter.captures and not argument:
            self.unmatched_name = name + scope.mark
            self.unmatched.is_open |= may_change or parameter.is_computed
        elif code is None or parameter.is_computed or (may_change and (not is_text or code in NOTHING)):
            if parameter.type != "bool" and (is_text or argument):
                scope.given.add(name + scope.mark)
        elif code == "null":
            scope.values[name] = code
        elif parameter.type.startswith(("RenderFragment", "MarkupString")):
            if argument:
                self._add_fragment(name, argument)
        else:
            scope.values[name] = code
            if not _is_literal(code):
                scope.given.add(code)

    def _default(self, parameter: Parameter) -> str | None:
        """None if it is not known."""
        bound = self.arguments.by_name.get(re.sub("(?:changed|expression)$", "", parameter.name.lower()))
        if bound and bound.attribute.name.startswith("@bind"):  # it sets `…Changed` and `…Expression` too
            self.scope.given.add(parameter.name + self.scope.mark)
            return None
        if self.arguments.is_open:
            return None
        if parameter.default not in (None, "default", "default!"):
            return self.scope.resolve(parameter.default or "")
        return "null" if STARTS_AS_NULL.fullmatch(parameter.type) else ZEROS.get(parameter.type)

    def _bind_content(self, content: list[Node]) -> None:
        parameters = self.scope.members.parameters.values()
        names = {"ChildContent", *(it.name for it in parameters if it.type.startswith("RenderFragment"))}
        loose: list[Node] = []
        rest = iter(content)
        for node in rest:
            if isinstance(node, Tag) and node.name in names:
                self._add_fragment(node.name, content_of(node, rest))
            else:
                loose.append(node)
        if not is_blank(loose):
            self._add_fragment("ChildContent", loose)

    def _add_fragment(self, name: str, fragment: list[Node] | Argument) -> None:
        own_name = name + self.scope.mark
        self.scope.values[name] = own_name
        self.scope.given.add(own_name)
        self.fragments[own_name] = fragment
        if isinstance(fragment, list) and not is_blank(fragment):
            self.unplaced.add(own_name)


def _is_literal(code: str) -> bool:
    return code in NOTHING or code in ("true", "false") or re.fullmatch(r'"\s*"', code) is not None
