"""What is known while one file is rendered: who wrote the code at hand, the contexts around it, and what is spent."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from audits.engine.markup.components.budget import Budget
from audits.engine.markup.dialects.javascript.styling import Styling
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.synthetic import Record
from audits.engine.markup.pieces import Call, Piece, written_in

Render = Callable[[Node], list[Piece]]
ChangeProps = Callable[[Record], Record]


class Rendering(ABC):
    def __init__(self, path: str, styling: Styling, budget: Budget) -> None:
        self.path = path
        self.styling = styling
        self.budget = budget
        self.rendered: set[int] = set()  # the audited file's own elements and functions, by their nodes' ids
        self.placed: Counter[int] = Counter()  # how often each element, or its content, has been shown, by its id
        self.uses: Counter[str] = Counter()  # how often each tag has been expanded
        self.subject = 0  # the id of the component that is being audited
        self.writer: Call | None = None  # the use of a component whose code is being rendered
        self.contexts: Mapping[int, Node] = {}

    @abstractmethod
    def render(self, written: Node, change: ChangeProps | None = None) -> list[Piece]:
        """`change` is for an element that is given more props than it is written with."""

    @abstractmethod
    def result_of(self, function: Node, is_component: bool = False) -> list[Piece]:
        """The choice between what it returns."""

    @abstractmethod
    def children(self, node: Node) -> list[Piece]:
        """What is written between an element's tags."""

    @abstractmethod
    def variable(self, name: Node, render: Render) -> list[Piece] | None:
        """The choice between the values that it is assigned, if they have tags."""

    def written_by(self, call: Call | None, render: Callable[[], list[Piece]]) -> list[Piece]:
        if call is self.writer:
            return render()
        outer, self.writer = self.writer, call
        try:
            return written_in(call, render())
        finally:
            self.writer = outer

    @contextmanager
    def providing(self, context: Node, value: Node) -> Iterator[None]:
        outer, self.contexts = self.contexts, {**self.contexts, context.id: value}
        try:
            yield
        finally:
            self.contexts = outer

    def can_afford(self, node: Node) -> bool:
        """Code that is rendered again and again, by helpers or in branches, has to stop somewhere."""
        node.script.allowance -= (node.end - node.start) // 4
        return node.script.allowance >= 0
