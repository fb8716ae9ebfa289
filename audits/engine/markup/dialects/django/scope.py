"""What names stand for. A name is bound to code, so an argument is the same unknown on both sides of an include."""

import re
from collections import ChainMap, Counter
from dataclasses import dataclass, field, replace

from audits.engine.markup.dialects.django.code import KEYWORDS, NAME, NOTHING, call, literal, split
from audits.engine.markup.dialects.literals import STRING

# Bindings that build on each other could double in length at every step.
MAX_CODE_LENGTH = 400
RESERVED = KEYWORDS | {*NOTHING, "True", "False", "true", "false", "_", "block", "csrf_token"}
VARIABLE = re.compile(
    rf"{STRING}|(?:[.|]\s*+|\bis\s++(?:not\s++)?)\w++|\d\w*+|(?P<name>{NAME})(?P<keyword>\s*+=(?!=))?", re.DOTALL
)
PATH = re.compile(r"[\w′.]+")


@dataclass
class Scope:
    names: ChainMap[str, str] = field(default_factory=ChainMap)
    is_closed: bool = False  # after `include … only`, a name that was not passed is empty
    escapes: bool = True
    versions: Counter[str] = field(default_factory=Counter)

    def child(self, names: dict[str, str] | None = None) -> "Scope":
        inner = replace(self, names=self.names.new_child())
        for name, code in (names or {}).items():
            inner.bind(name, code)
        return inner

    def detached(self, is_closed: bool = False) -> "Scope":
        return Scope(is_closed=is_closed, versions=self.versions)

    def bind(self, name: str, code: str) -> None:
        """`code` is resolved already."""
        is_long = len(code) > MAX_CODE_LENGTH and literal(code) is None
        self.names[name] = self.fresh(name) if is_long else code

    def forget(self, name: str) -> None:
        """The name has a new value, of which nothing is known."""
        self.names[name] = self.fresh(name) if name in self.names else name

    def fresh(self, name: str) -> str:
        self.versions[name] += 1
        return f"{name}′{self.versions[name] if self.versions[name] > 1 else ''}"

    def absorb(self, branches: list["Scope"]) -> None:
        """What a branch sets depends on which branch ran."""
        for name in dict.fromkeys(name for branch in branches for name in branch.names.maps[0]):
            self.names[name] = self.fresh(name)

    def resolve(self, code: str) -> str:
        return VARIABLE.sub(self._meaning, code) if self.is_closed or any(self.names.maps) else code

    def _meaning(self, found: re.Match[str]) -> str:
        name = found["name"]
        if not name or found["keyword"] or name in RESERVED:
            return found[0]
        code = self.names.get(name, "None" if self.is_closed else name)
        is_whole = found.end() - found.start() == len(found.string)
        is_atom = PATH.fullmatch(code) or call(code) or (len(split(code, " ")) == 1 and len(split(code, "~")) == 1)
        return code if is_whole or is_atom else f"({code})"
