"""Follows where in the markup a template tag stands, which decides what may be written in its place."""

import re
from enum import Enum, auto
from typing import NamedTuple

from audits.engine.markup.tokenizer import RAW_TEXT_ENDS
from audits.engine.markup.vocabulary import HTML_ELEMENTS

TAG_OR_COMMENT = re.compile(r"<!--|<([A-Za-z][\w:-]*|\Z)")
QUOTE_OR_END = re.compile("[\"'>]")


class Place(Enum):
    TEXT = auto()
    TAG = auto()  # among the attributes
    VALUE = auto()
    RAW = auto()  # in <title>, <style> and their like
    UNSEEN = auto()  # in a script or a comment


class Position(NamedTuple):
    place: Place = Place.TEXT
    tag: str = ""
    closer: str = ""  # of the value or the comment
    touches_name: bool = False  # as in <tr{{ attributes }}>

    def after(self, text: str, start: int, end: int) -> "Position":
        position = self
        while start < end:
            position, start = position._step(text, start, end)
        return position

    def _step(self, text: str, start: int, end: int) -> tuple["Position", int]:
        if self.closer:
            at = text.find(self.closer, start, end)
            if at >= 0:
                return Position(Place.TAG, self.tag) if self.place is Place.VALUE else Position(), at + 1
        elif self.place is Place.TAG:
            found = QUOTE_OR_END.search(text, start, end)
            if not found:
                return Position(Place.TAG, self.tag), end
            return self._inside() if found[0] == ">" else Position(Place.VALUE, self.tag, found[0]), found.end()
        elif self.place is not Place.TEXT:
            if found := RAW_TEXT_ENDS[self.tag].search(text, start, end):
                return Position(), found.end()
        elif found := TAG_OR_COMMENT.search(text, start, end):
            if found[1] is None:
                return Position(Place.UNSEEN, closer="-->"), found.end()
            tag = found[1].lower()
            return Position(Place.TAG, tag, touches_name=tag in HTML_ELEMENTS), found.end()
        return self, end

    def _inside(self) -> "Position":
        if self.tag not in RAW_TEXT_ENDS:
            return Position()
        return Position(Place.UNSEEN if self.tag == "script" else Place.RAW, self.tag)


class Tracker:
    """The position in a template that is being read. Every branch begins where the first one did."""

    def __init__(self) -> None:
        self.position = Position()
        self._before_branches: list[Position] = []

    def pass_text(self, text: str, start: int, end: int) -> None:
        self.position = self.position.after(text, start, end)

    def pass_tag(self, name: str) -> None:
        if name in ("if", "for"):
            self._before_branches.append(self.position)
        elif name in ("elif", "else", "empty") and self._before_branches:
            self.position = self._before_branches[-1]
        elif name in ("endif", "endfor") and self._before_branches:
            self._before_branches.pop()
