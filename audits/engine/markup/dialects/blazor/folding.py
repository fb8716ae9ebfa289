"""Works out as much of a C# expression as its constants allow. What it cannot work out, it leaves as written."""

import json
import re
from collections.abc import Collection

from audits.engine.markup.dialects.razor import csharp
from audits.engine.markup.dialects.razor.expressions import MAX_DEPTH, MAX_LENGTH

TRUTH = {"true": True, "false": False}
NAMED_CONSTANT = re.compile(r"((?:[A-Z]\w*\.)+)[A-Z]\w*")
COMPARISON = re.compile(r"==|!=|\sis\s+not\s|\sis\s")
IS_EMPTY = re.compile(r"[sS]tring\.IsNullOr(?:Empty|WhiteSpace)\s*(\(_*\))")
IS_SET = re.compile(
    r"(.+?)\??\.(?:HasDelegate|HasValue|Length\s*>\s*0)|(.+?)\s+is\s*\{\s*(?:Length:\s*>\s*0\s*)?\}", re.DOTALL
)
NULL_MEMBER = re.compile(r"null\?[.\[][\w.?()\[\]]*")
SWITCH = re.compile(r"(.+?)\s+switch\s*\{(_*)\}", re.DOTALL)
OPERAND = re.compile(r"""[\w′.()\[\]]+|"_*\"""")


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def operand(code: str) -> str:
    """The code, in brackets if an operator beside it could take it apart."""
    try:
        return code if OPERAND.fullmatch(csharp.outline(code)) else f"({code})"
    except csharp.Broken:
        return f"({code})"


def fold(code: str, given: Collection[str] = (), depth: int = 0) -> str:
    """The expressions in `given` are taken to be neither null nor empty, as unknown text is everywhere."""
    if len(code) > MAX_LENGTH or depth > MAX_DEPTH:
        return code
    try:
        code = csharp.unbracketed(code)
        return code if code in given else _Folder(given, depth + 1).simplified(code) or code
    except csharp.Broken:
        return code


class _Folder:
    """Its methods give None where nothing can be simplified. Operators are tried from the loosest to the tightest."""

    def __init__(self, given: Collection[str], depth: int) -> None:
        self.given = given
        self.depth = depth

    def simplified(self, code: str) -> str | None:
        shape = csharp.outline(code)
        if "=>" in shape:
            return None
        if three := csharp.conditional(code):
            test, yes, no = map(self._fold, three)
            return {"true": yes, "false": no}.get(test, f"{operand(test)} ? {operand(yes)} : {operand(no)}")
        if "??" in shape:
            return self._first_not_null([self._fold(it) for it in csharp.split(code, "??")])
        for operator, decisive in (("||", "true"), ("&&", "false")):
            if operator in shape:
                return self._logical(operator, decisive, [self._fold(it) for it in csharp.split(code, operator)])
        if (found := IS_SET.fullmatch(code)) and not re.search("==|!=", shape):
            return _word(self._is_filled(self._fold(code[: found.end(found.lastindex or 0)].lstrip("!"))), code)
        if found := COMPARISON.search(shape):
            equal = self._equal(self._fold(code[: found.start()]), self._fold(code[found.end() :]))
            return None if equal is None else _word(equal != ("!" in found[0] or "not" in found[0]))
        if "+" in shape:
            return self._joined([self._fold(it) for it in csharp.split(code, "+")])
        if found := SWITCH.fullmatch(shape):
            return self._switched(self._fold(code[: found.end(1)]), csharp.split(code[found.start(2) : -1], ","))
        if code.startswith("!"):
            return _word(TRUTH.get(self._fold(code[1:])), "!")
        if code.endswith("!"):
            return self._fold(code[:-1])
        if found := IS_EMPTY.fullmatch(shape):
            return _word(self._is_filled(self._fold(code[found.start(1) :])), "!")
        if shape.endswith(".Trim()") and csharp.literal(text := self._fold(code.removesuffix(".Trim()"))) is not None:
            return text
        return "null" if NULL_MEMBER.fullmatch(shape) else None

    def _fold(self, code: str) -> str:
        return fold(code, self.given, self.depth)

    def _first_not_null(self, options: list[str]) -> str:
        left = [it for it in options if it != "null"] or ["null"]
        return left[0] if len(left) == 1 or self._equal(left[0], "null") is False else " ?? ".join(map(operand, left))

    @staticmethod
    def _logical(operator: str, decisive: str, parts: list[str]) -> str:
        if decisive in parts:
            return decisive
        left = [it for it in parts if it not in TRUTH] or parts[:1]
        return left[0] if len(left) == 1 else f" {operator} ".join(map(operand, left))

    def _is_filled(self, code: str) -> bool | None:
        if code == "null":
            return False
        if (text := csharp.literal(code)) is not None:
            return bool(text.strip())
        is_joined = csharp.conditional(code) is None and any(map(csharp.literal, csharp.split(code, "+")))
        return True if code in self.given or is_joined or _is_constant(code) else None

    def _equal(self, left: str, right: str) -> bool | None:
        if _is_constant(left) and _is_constant(right):
            return _value(left) == _value(right)
        if (right == "null" or csharp.literal(right) == "") and self._is_filled(left):
            return False
        first, second = NAMED_CONSTANT.fullmatch(left), NAMED_CONSTANT.fullmatch(right)
        if second and left == "null":
            return False
        return left == right if first and second and first[1] == second[1] else None

    @staticmethod
    def _joined(terms: list[str]) -> str | None:
        if all(csharp.literal(it) is None for it in terms[:2]):
            return None
        texts = ["" if it == "null" else csharp.literal(it) for it in terms]
        if None in texts:
            return " + ".join('""' if it == "null" else operand(it) for it in terms)
        return quoted("".join(filter(None, texts)))

    def _switched(self, subject: str, arms: list[str]) -> str | None:
        for arm in filter(None, arms):
            pattern, *result = csharp.split(arm, "=>")
            matches = [it == "_" or self._equal(subject, it) for it in csharp.split(pattern, " or ")]
            if any(matches) and len(result) == 1:
                return self._fold(result[0])
            if None in matches:
                break
        return None


def _word(value: bool | None, code: str = "") -> str | None:
    """The value as C# writes it, or its opposite if `code` starts with a negation."""
    return None if value is None else str(value != code.startswith("!")).lower()


def _is_constant(code: str) -> bool:
    return code in (*TRUTH, "null") or code.isdigit() or csharp.literal(code) is not None


def _value(code: str) -> tuple[bool, str]:
    text = csharp.literal(code)
    return (False, code) if text is None else (True, text)
