"""Shows a caller's content in the slots of a followed component."""

from dataclasses import dataclass, field
from functools import partial

from audits.engine.markup.dialects.javascript.reader import Content
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.synthetic import Record, place, unknown_named
from audits.engine.markup.dialects.javascript.values import choose
from audits.engine.markup.dialects.vue.reader import VueReader
from audits.engine.markup.dialects.vue.slots import Filling
from audits.engine.markup.pieces import (
    Arm,
    Boundary,
    Choice,
    Markup,
    Piece,
)


@dataclass
class Slots:
    """What one use of a component is given to show."""

    fillings: dict[str, list[Filling]]
    caller: VueReader
    scope: Node | None  # the caller's, where it uses the component
    shown: set[str] = field(default_factory=set)

    def show(self, name: str, props: Record, fallback: Content) -> list[Piece]:
        self.shown.add(name)
        caller = self.caller
        current, caller.scope = caller.scope, self.scope
        try:
            pieces: list[Piece] = []
            arms: list[tuple[Node | None, Content]] = []
            for filling in self.fillings[name]:
                render, template = partial(self._content, filling, props), filling.template
                if (
                    template
                    and template.name == "template"
                    and template.value("v-if", "v-else-if", "v-else") is not None
                ):
                    # A `v-else` belongs to the `v-if` of this slot, or of another.
                    otherwise = (
                        None if arms else unknown_named(f"#{name}", place(caller.source, caller.span_of(template)))
                    )
                    arms.append((caller.condition(template) or otherwise, render))
                else:
                    pieces += render()
            return pieces + choose([*arms, (None, fallback)], props.span) if arms else _or_else(pieces, fallback)
        finally:
            caller.scope = current

    def _content(self, filling: Filling, props: Record) -> list[Piece]:
        self.caller.placed.update(filter(None, [filling.template]))
        with self.caller.declared(filling.pattern, props):
            return self.caller.passed(filling.parts)


def _or_else(content: list[Piece], fallback: Content) -> list[Piece]:
    """A slot shows its fallback also when what it is given comes to nothing."""
    shown = [it for it in content if not (isinstance(it, Boundary) or (isinstance(it, Markup) and it.text.isspace()))]
    if not shown:
        return fallback()
    if len(shown) == 1 and isinstance(choice := shown[0], Choice) and choice.outcomes > len(choice.arms):
        otherwise = Choice([*choice.arms, Arm(None, fallback())], choice.span)
        return [otherwise if it is choice else it for it in content]
    return content
