"""Reads YAML that people write, so that each complaint names its line."""

import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from typing import NoReturn, Self

import yaml

from audits.engine.edits.patching import JOINERS
from audits.engine.errors import AuditError

MAX_BYTES = 1024 * 1024
MAX_VALUES = 200_000  # aliases let a small file stand for a vast one
CHOICES_LISTED = 12


class SettingError(AuditError):
    """A policy or a list of exceptions cannot be used."""


class Value:
    """A node of a document. Scalars stay text, so `off` is a word and `1.10` is not 1.1."""

    def __init__(self, node: yaml.Node | None, source: str, name: str, visits: list[int]) -> None:
        self.node, self.source, self.name, self._visits = node, source, name, visits
        visits[0] += 1
        if visits[0] > MAX_VALUES:
            self.refuse(f"There are more than {MAX_VALUES:,} values.")

    @classmethod
    def parse(cls, content: str | bytes, source: str) -> Self:
        if len(content) > MAX_BYTES:
            raise SettingError(f"{source} is larger than 1 MiB.")
        try:
            return cls(yaml.compose(content, yaml.SafeLoader), source, "The top level", [0])
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise SettingError(f"{source}, line {line}: This is not valid YAML: {error.problem}.") from error
        except yaml.YAMLError as error:
            raise SettingError(f"{source} is not text in UTF-8 or UTF-16.") from error
        except RecursionError as error:
            raise SettingError(f"{source} is nested too deeply.") from error

    @property
    def origin(self) -> str:
        return f"{self.source}, line {self.node.start_mark.line + 1 if self.node else 1}"

    @property
    def is_empty(self) -> bool:
        return self.node is None or self.node.tag.endswith(":null")

    def refuse(self, problem: str) -> NoReturn:
        raise SettingError(f"{self.origin}: {problem}")

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode) or self.is_empty or not self.node.value.strip():
            self.refuse(f"{self.name} needs a single value.")
        if any(map(_is_control, "".join(self.node.value.split()))):
            self.refuse(f"{self.name} has a control character in it.")
        return self.node.value.strip()

    def number(self, lowest: int, highest: int) -> int:
        text = self.text()
        if not (text.isascii() and text.isdigit() and len(text) < 10 and lowest <= int(text) <= highest):
            self.refuse(f"{self.name} must be a whole number from {lowest} to {highest}.")
        return int(text)

    def choice(self, choices: Collection[str], noun: str = "") -> str:
        text = self.text()
        if text not in choices:
            self.refuse(f"`{text[:100]}` is not {noun or f'a value of {self.name}'}.{_advice(text, choices)}")
        return text

    def items(self) -> list["Value"]:
        """One value alone needs no list."""
        if isinstance(self.node, yaml.SequenceNode):
            return [self._child(node, f"An entry of {self.name}") for node in self.node.value]
        return [] if self.is_empty else [self]

    def pairs(self) -> list[tuple["Value", "Value"]]:
        if self.is_empty:
            return []
        if not isinstance(self.node, yaml.MappingNode):
            self.refuse(f"{self.name} needs keys with values, as in `key: value`.")
        found: dict[str, tuple[Value, Value]] = {}
        for key_node, node in self.node.value:
            key = self._child(key_node, "A key")
            if key.text() in found:
                key.refuse(f"`{key.text()}` is given twice.")
            found[key.text()] = key, self._child(node, f"`{key.text()}`")
        return list(found.values())

    def fields(self, keys: Collection[str]) -> dict[str, "Value"]:
        return {key.choice(keys, "a key here"): value for key, value in self.pairs()}

    def _child(self, node: yaml.Node, name: str) -> "Value":
        return Value(node, self.source, name, self._visits)


def _advice(text: str, choices: Collection[str]) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    if nearest := get_close_matches(text[:100].lower(), by_lower, n=1, cutoff=0.5):
        return f" Did you mean `{by_lower[nearest[0]]}`?"
    return f" Use one of: {', '.join(choices)}." if len(choices) <= CHOICES_LISTED else ""


def _is_control(character: str) -> bool:
    """Emoji are made with joiners and tag characters, and the newest are unknown to this Python."""
    is_in_emoji = character in JOINERS or "\U000e0020" <= character <= "\U000e007f"
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") and not is_in_emoji
