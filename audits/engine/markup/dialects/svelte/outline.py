"""A .svelte file as it was written: tags, blocks and the expressions between braces."""

import re
from dataclasses import dataclass

from audits.engine.markup.dialects.javascript.outline import Block, Interpolation, Outliner, Part, Tag
from audits.engine.markup.tokenizer import Attribute, StartTag
from audits.engine.source import SourceText

# In code: a string, a comment, a regular expression where an operand is due, or a bracket.
LEXEME = re.compile(
    r""""(?>[^"\\\n]|\\.)*+"|'(?>[^'\\\n]|\\.)*+'|//[^\n]*+|/\*.*?\*/
        |(?<=[(,=])\s*+/(?>[^/\\\n\[]|\\.|\[(?>[^\]\\\n]|\\.)*+\])++/|[{}`]""",
    re.DOTALL | re.VERBOSE,
)
IN_TEMPLATE_STRING = re.compile(r"\\.|`|\$\{", re.DOTALL)
KEYWORD = re.compile(r"\{\s*+([#:/@])(else\s+if|\w+)\s*+")
TAG_NAME = re.compile(r"<([A-Za-z][^\s/>{]*+)")
ATTRIBUTE_START = re.compile(
    r"""(?>\s|//[^\n]*+|/\*.*?\*/)*+
        (?:(?P<end>/?>)|(?=\{)|(?P<name>[^\s"'=<>/{][^\s"'=<>{]*?)(?:(?P<equals>\s*+=\s*+)|(?=[\s>]|/>)))""",
    re.DOTALL | re.VERBOSE,
)
ENDS_VALUE = {'"': re.compile('["{]'), "'": re.compile("['{]"), "": re.compile(r"[\s>{]|/>")}
BRANCHES = ("else", "else if", "then", "catch")


@dataclass(eq=False)
class Clause(Block):
    """A block such as `{#if}`, one of its branches, or a tag such as `{@render}`."""

    at: int = 0  # of its parameters
    end: int = 0


def closing_brace(text: str, start: int) -> int:
    """Where the brace at `start` is closed, or -1."""
    opened, at = ["{"], start + 1
    while opened:
        found = (IN_TEMPLATE_STRING if opened[-1] == "`" else LEXEME).search(text, at)
        if not found:
            return -1
        at = found.end()
        if found[0] == "}" or found[0] == opened[-1] == "`":
            opened.pop()
        elif found[0] in ("{", "${", "`"):
            opened.append(found[0][-1])
    return at - 1


def outline_of(source: SourceText) -> list[Part]:
    return _Outliner(source).read()


class _Outliner(Outliner):
    NEXT = re.compile(r"<(?:[A-Za-z!?]|/[^>])|\{")

    def read_syntax(self) -> None:
        start, keyword = self.position, KEYWORD.match(self.text, self.position)
        end = self.text.find("}", start) if keyword and keyword[1] == "/" else closing_brace(self.text, start)
        if end < 0:
            self.give_up("This { is never closed.", len(self.text))
        elif not keyword:
            self.add(Interpolation(start + 1, end), end + 1)
        else:
            name = " ".join(keyword[2].split())
            self._clause(keyword[1], Clause(name, self.text[keyword.end() : end], start, [], keyword.end(), end + 1))

    def _clause(self, mark: str, clause: Clause) -> None:
        if mark in ":/":
            if not any(isinstance(it, Clause) for it in self.stack) or (mark == ":" and clause.name not in BRANCHES):
                self.give_up("This belongs to no open block.", clause.end)
                return
            while not isinstance(self.pop(), Clause):
                pass
        if mark == "/":
            self.position = clause.end
        else:
            (self.add if mark == "@" else self.push)(clause, clause.end)

    def _read_tag(self) -> None:
        name = TAG_NAME.match(self.text, self.position)
        if not name:
            super()._read_tag()
        elif not (opening := self._start_tag(name)):
            self.give_up("This tag is never closed, so the rest was not read.", len(self.text))
        else:
            self._open(Tag(opening))
            if opening.name in ("script", "style") and not opening.self_closing:
                end = self.text.find(f"</{opening.name}", opening.end)
                self.add_text(end if end >= 0 else len(self.text))

    def _start_tag(self, name: re.Match[str]) -> StartTag | None:
        text, at, attributes = self.text, name.end(), list[Attribute]()
        while (found := ATTRIBUTE_START.match(text, at)) and not found["end"]:
            first = at = found.end()
            if not found["name"]:
                if not (at := closing_brace(text, first) + 1):
                    return None
                attributes.append(Attribute(text[first:at], None, first, at, at))
            elif not found["equals"]:
                attributes.append(Attribute(found["name"], None, found.start("name"), at, at))
            else:
                quote = text[first] if text.startswith(('"', "'"), first) else ""
                first += len(quote)
                if (last := self._end_of_value(first, quote, has_code=name[1] != "script")) < 0:
                    return None
                at = last + len(quote)
                attributes.append(Attribute(found["name"], text[first:last], found.start("name"), at, first))
        return found and StartTag(name[1], attributes, found["end"] == "/>", name.start(), found.end())

    def _end_of_value(self, at: int, quote: str, has_code: bool) -> int:
        while (found := ENDS_VALUE[quote].search(self.text, at)) and found[0] == "{":
            if not (at := closing_brace(self.text, found.start()) + 1 if has_code else found.end()):
                return -1
        return found.start() if found else -1
