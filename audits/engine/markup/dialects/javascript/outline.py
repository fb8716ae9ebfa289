"""A template as it was written: tags, text and interpolations, nested but not yet interpreted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from audits.engine.errors import FileError
from audits.engine.limits import MAX_ELEMENT_DEPTH
from audits.engine.markup.parser import IMPLIED_ENDS
from audits.engine.markup.pieces import Unreadable
from audits.engine.markup.tokenizer import Attribute, Comment, CutOffTag, EndTag, StartTag, Syntax, Text, tokenize
from audits.engine.markup.vocabulary import BLOCK_ELEMENTS, VOID_ELEMENTS, words
from audits.engine.source import SourceText

COMPONENT_SYNTAX = Syntax(keeps_case=True, closes_itself=True, implies_end_tags=False)
INTERPOLATION = re.compile(r"""\{\{(?>[^'"}]++|'[^'\n]*+'|"[^"\n]*+"|['"]|\}(?!\}))*+(?P<end>\}\})?""")
END_TAG_IS_OPTIONAL = words("p li dt dd td th tr thead tbody tfoot option optgroup")
NOT_COMPILED = ("v-pre", "ngNonBindable")


class Interpolation(NamedTuple):
    start: int  # of the expression, inside the braces
    end: int


@dataclass(eq=False)
class Tag:
    opening: StartTag
    children: list["Part"] = field(default_factory=list)
    closing: EndTag | None = None

    @property
    def name(self) -> str:
        return self.opening.name

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        return {it.name: it for it in self.opening.attributes}

    @property
    def is_empty_by_syntax(self) -> bool:
        return self.opening.self_closing or self.name in VOID_ELEMENTS

    @property
    def is_literal(self) -> bool:
        return any(name in self.attributes for name in NOT_COMPILED)

    def end_in(self, text: str) -> int:
        """Where its content ends."""
        return self.closing.start if self.closing else self.opening.end if self.is_empty_by_syntax else len(text)

    def value(self, *names: str) -> str | None:
        """Of the first of these attributes that is there."""
        return next((self.attributes[it].value or "" for it in names if it in self.attributes), None)


@dataclass(eq=False)
class Block:
    """Control flow between braces."""

    name: str
    parameters: str
    start: int
    children: list["Part"] = field(default_factory=list)


Part = Tag | Block | Text | Interpolation | Unreadable


def every_tag(parts: list[Part]) -> Iterator[Tag]:
    pending = parts[::-1]
    while pending:
        part = pending.pop()
        if isinstance(part, Tag):
            yield part
        if isinstance(part, Tag | Block):
            pending += part.children[::-1]


class Outliner:
    """Reads from `start` to the end of the file, or, if `one_element` is set, to the end of the element there."""

    NEXT = re.compile(r"<(?:[A-Za-z!?]|/[^>])|\{\{")

    def __init__(self, source: SourceText, start: int = 0, one_element: bool = False) -> None:
        self.source, self.text = source, source.text
        self.position = start
        self.one_element = one_element
        self.root = Block("", "", start)
        self.stack: list[Tag | Block] = [self.root]
        self._open_names: Counter[str] = Counter()
        self._literal_depth = 0

    def read(self) -> list[Part]:
        while self.position < len(self.text):
            self.step()
            if self.one_element and len(self.stack) == 1:
                break
        while len(self.stack) > 1:
            self.abandon()
        return self.root.children

    def step(self) -> None:
        found = self.NEXT.search(self.text, self.position)
        self.add_text(found.start() if found else len(self.text))
        if found is None:
            return
        if found[0].startswith("<"):
            self._read_tag()
        elif self._literal_depth:
            self.add_text(found.end())
        else:
            self.read_syntax()

    def read_syntax(self) -> None:
        found = INTERPOLATION.match(self.text, self.position)
        assert found is not None
        if found["end"]:
            self.add(Interpolation(found.start() + 2, found.end() - 2), found.end())
        else:
            self.give_up("This {{ is never closed.", found.end())

    def add(self, part: Part, end: int) -> None:
        self.stack[-1].children.append(part)
        self.position = end

    def add_text(self, end: int) -> None:
        if end > self.position:
            self.add(Text(self.position, end), end)

    def give_up(self, reason: str, end: int) -> None:
        self.add(Unreadable(reason, self.source.span(self.position, end)), end)

    def push(self, part: Tag | Block, end: int) -> None:
        self.add(part, end)
        self.stack.append(part)
        if isinstance(part, Tag):
            self._open_names[part.name.lower()] += 1
            self._literal_depth += part.is_literal
        if len(self.stack) > MAX_ELEMENT_DEPTH:
            raise FileError(f"Elements are nested deeper than the limit of {MAX_ELEMENT_DEPTH}.")

    def pop(self) -> Tag | Block:
        part = self.stack.pop()
        if isinstance(part, Tag):
            self._open_names[part.name.lower()] -= 1
            self._literal_depth -= part.is_literal
        return part

    def abandon(self) -> None:
        """Ends what was left open. Where a block ends is anybody's guess, so nothing in it is judged."""
        part = self.pop()
        if isinstance(part, Block):
            span = self.source.span(part.start, self.position)
            self.stack[-1].children[-1] = Unreadable("This block is never closed.", span)

    def _read_tag(self) -> None:
        tokens = tokenize(self.text, COMPONENT_SYNTAX, self.position)
        match token := next(tokens):
            case StartTag():
                self._open(Tag(token))
                if token.name in ("script", "style") and isinstance(content := next(tokens, None), Text):
                    self.add_text(content.end)
            case EndTag():
                self._close(token)
            case Comment() if not self.text.startswith("<!--", token.start) or self.text.endswith("->", 0, token.end):
                self.position = token.end
            case Comment() | CutOffTag():
                self.give_up("This is never closed, so the rest was not read.", token.end)

    def _open(self, tag: Tag) -> None:
        ended = set(IMPLIED_ENDS[tag.name][0] & END_TAG_IS_OPTIONAL) if tag.name in IMPLIED_ENDS else set()
        ended |= {"td", "th"} if tag.name == "tr" else {"p"} if tag.name in BLOCK_ELEMENTS else set()
        # Vue builds what is written, even a <div> in a <p>.
        while not self.one_element and isinstance(top := self.stack[-1], Tag) and top.name in ended:
            self.pop()
        (self.add if tag.is_empty_by_syntax else self.push)(tag, tag.opening.end)

    def _close(self, closing: EndTag) -> None:
        name = closing.name.lower()
        if not self._open_names[name]:
            if name in VOID_ELEMENTS or name == "p":
                self.position = closing.end
            else:
                self.give_up(f"</{closing.name}> closes nothing.", closing.end)
            return
        while not (isinstance(top := self.stack[-1], Tag) and top.name.lower() == name):
            self.abandon()
        self.pop()
        top.closing, self.position = closing, closing.end
