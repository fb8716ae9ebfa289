"""Runs a tree-sitter grammar, within limits of time and depth."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from audits.engine.errors import FileError

if TYPE_CHECKING:
    import tree_sitter

# Of processor time. Recovering from a run of syntax errors can take the parser minutes, in which nothing can stop it.
PARSE_SECONDS = 1.0
PARSE_SECONDS_PER_CHARACTER = 1 / 100_000
READ_BYTES = 4096
MAX_CALL_DEPTH = 4000  # of Python. Each level of components in components takes about thirty calls

NOT_ASCII = re.compile(r"[^\x01-\x7f]")


def tree_of(code: str, language: "tree_sitter.Language") -> "tree_sitter.Node":
    from tree_sitter import Parser

    # One byte for each character makes the parser's offsets ours. Text is always taken from the source.
    data = NOT_ASCII.sub(lambda found: " " if found[0].isspace() else "_", code).encode()
    deadline = time.thread_time() + PARSE_SECONDS + len(data) * PARSE_SECONDS_PER_CHARACTER
    try:
        # Progress is reported only for a source that is read in parts.
        tree = Parser(language).parse(
            lambda at, _point: data[at : at + READ_BYTES], progress_callback=lambda *_: time.thread_time() > deadline
        )
    except ValueError:
        raise FileError("The code has too many syntax errors to be read.") from None
    return tree.root_node


@contextmanager
def depth_limited() -> Iterator[None]:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, MAX_CALL_DEPTH))
    try:
        yield
    except RecursionError:
        raise FileError("The file is nested too deeply to be read.") from None
    finally:
        sys.setrecursionlimit(usual)


class Syntax:
    """A node of a server language's tree, with its place in the template's text."""

    __slots__ = ("end", "kind", "raw", "shift", "start", "text")

    def __init__(self, raw: "tree_sitter.Node", text: str, shift: int = 0) -> None:
        self.raw, self.text, self.shift, self.kind = raw, text, shift, raw.type
        self.start, self.end = (max(0, min(len(text), it + shift)) for it in (raw.start_byte, raw.end_byte))

    @property
    def code(self) -> str:
        return self.text[self.start : self.end]

    @property
    def parts(self) -> list["Syntax"]:
        """Without comments, and without the text between two stretches of code."""
        return [Syntax(it, self.text, self.shift) for it in self.raw.named_children if not it.is_extra or it.is_error]

    def get(self, field: str) -> "Syntax | None":
        raw = self.raw.child_by_field_name(field)
        return Syntax(raw, self.text, self.shift) if raw else None

    def code_of(self, field: str) -> str:
        return part.code if (part := self.get(field)) else ""

    def walk(self) -> Iterator["Syntax"]:
        """Itself and all its parts, at any depth."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.parts)

    def find(self, *kinds: str) -> Iterator["Syntax"]:
        """The outermost nodes of these kinds, in order. A node that the parser had to invent is of kind ERROR."""
        pending = [self.raw]
        while pending:
            raw = pending.pop()
            if ("ERROR" if raw.is_missing else raw.type) in kinds:
                yield Syntax(raw, self.text, self.shift)
            else:
                pending += reversed(raw.children)
