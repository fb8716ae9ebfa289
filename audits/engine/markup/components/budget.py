"""Decides which uses of components one file's audit follows, so that a root component does not render the whole app."""

from collections import Counter

from audits.engine.config import described_components
from audits.engine.limits import MAX_COMPONENT_DEPTH, MAX_EXPANDED_CHARACTERS, MAX_NESTED_CHARACTERS
from audits.engine.markup.components.libraries.entries import plain
from audits.engine.markup.pieces import Call
from audits.engine.source import Span
from audits.engine.workspace import ProjectFiles


class Budget:
    def __init__(self, path: str, project: ProjectFiles) -> None:
        self._described = set(map(plain, described_components(path, project)))
        self.followed: set[str] = set()  # for `Template.components`
        self._spent = 0
        self._spent_within: Counter[Call] = Counter()

    def follow(self, name: str, span: Span, definition: Span, parent: Call | None) -> Call | None:
        """None for a component that a11y-studio.yaml describes, one that uses itself, or past a limit."""
        if plain(name) in self._described:
            return None
        chain = parent.chain() if parent else []
        cost = definition.end - definition.start
        if len(chain) >= MAX_COMPONENT_DEPTH or any(it.definition == definition for it in chain):
            return None
        if self._spent > MAX_EXPANDED_CHARACTERS or (chain and self._spent_within[chain[0]] > MAX_NESTED_CHARACTERS):
            return None
        self._spent += cost
        self._spent_within.update(dict.fromkeys(chain[:1], cost))
        self.followed.add(definition.path)
        return Call(name, span, definition, parent)
