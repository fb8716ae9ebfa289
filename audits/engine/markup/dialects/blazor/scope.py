"""Rewrites a followed component's C# in its caller's terms, for one use of it."""

import re
from dataclasses import dataclass, field

from audits.engine.markup.dialects.blazor.folding import NAMED_CONSTANT, fold, operand, quoted
from audits.engine.markup.dialects.blazor.members import Members
from audits.engine.markup.dialects.razor import csharp
from audits.engine.markup.dialects.razor.expressions import MAX_DEPTH, MAX_LENGTH, NAME_OF
from audits.engine.markup.vocabulary import words

TOKEN = re.compile(
    rf"(?P<same>{NAME_OF.pattern})|{csharp.LEXEME.pattern}|(?<![\w.])(?:this\.)?(?P<name>[^\W\d]\w*)(?P<call>\(\))?"
)
SAME_EVERYWHERE = words(
    """_ and as async await bool default double false in int is new not null or out string String switch true typeof
    var when MarkupString Assets"""
)
STATIC_MEMBER = re.compile(r"(?:\.[A-Z]\w*)+(?![\w(.])")


@dataclass
class Scope:
    members: Members
    mark: str  # tells this use's unknown values from those of other uses
    values: dict[str, str] = field(default_factory=dict)  # by name; any other name is unknown
    given: set[str] = field(default_factory=set)  # expressions that are taken to be neither null nor empty
    _open: list[str] = field(default_factory=list)

    def resolve(self, code: str) -> str:
        try:
            if len(code) <= MAX_LENGTH and len(rewritten := self._rewritten(code)) <= MAX_LENGTH:
                return fold(rewritten, self.given)
        except csharp.Broken:
            pass
        return code + self.mark

    def _rewritten(self, code: str) -> str:
        parts, position = [], 0
        while found := TOKEN.search(code, position):
            end = found.end() if found["name"] or found["same"] else csharp.end_of_lexeme(code, found)
            text = code[found.start() : end]
            if found["name"]:
                text = self._name(found["name"], found["call"] or "", STATIC_MEMBER.match(code, end) is not None)
            elif found["same"]:
                text = quoted(found[2])
            elif text.startswith("/"):
                text = " "
            elif "$" in found[0] and '"""' not in text:
                text = self._interpolated(text)
            parts += [code[position : found.start()], text]
            position = end
        return "".join([*parts, code[position:]])

    def _interpolated(self, text: str) -> str:
        parts = csharp.string_parts(text) or []
        terms = (operand(self._rewritten(it.code)) if isinstance(it, csharp.Hole) else quoted(it) for it in parts)
        return f"({' + '.join(terms)})" if len(parts) > 1 else quoted("".join(map(str, parts)))

    def _name(self, name: str, call: str, may_be_type: bool) -> str:
        value = self.values.get(name)
        if name in SAME_EVERYWHERE or (may_be_type and self._is_type(name, value)):
            return name + call
        if value is not None:
            return operand(value) + call
        key = name + call
        formula = self.members.formulas.get(key)
        if formula is None or name in self.members.assigned or key in self._open or len(self._open) > MAX_DEPTH:
            return name + self.mark + call
        self._open.append(key)
        value = self.resolve(formula)
        self._open.pop()
        self.values |= {} if call else {name: value}
        return operand(value)

    def _is_type(self, name: str, value: str | None) -> bool:
        """In `Size == Size.Large`, the first is a parameter and the second its type."""
        if value is None:
            return name[0].isupper() and name not in self.members.names
        parameter = self.members.parameters.get(name.lower())
        is_enum = value == "null" or (value.startswith(f"{name}.") and NAMED_CONSTANT.fullmatch(value) is not None)
        return is_enum and parameter is not None and parameter.type.rstrip("?") == name
