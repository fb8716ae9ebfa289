"""A fix is data: edits to spans of source text, each of which knows what it replaces."""

from typing import Literal

import msgspec

from audits.engine.findings import Choice, FixGrade, Record

# Stands in an edit's new text for the words that a person gives.
ANSWER = "\ue000"

# What a fix may declare that it changes. The proof turns it down for any other change.
Aspect = Literal[
    "tag",  # of the elements that it edits, as are the next three
    "role",
    "state",
    "focus",
    "name",  # of those, of what they hold and of what holds them
    "exposure",  # to assistive technology, of those and of what they hold
    "look",  # of those and of what they hold
    "text",  # it adds visible words
    "layout",  # other things may move to make room
    "colour",  # of any text, as long as none gets fainter
    "background",  # likewise, but never that of the page
]


class Edit(msgspec.Struct, kw_only=True, frozen=True):
    path: str
    start: int
    end: int
    old: str
    new: str


class Fix(Record, kw_only=True):
    grade: FixGrade
    reason: str  # what it does and why, in a sentence
    edits: list[Edit]
    may_change: list[Aspect] = []
    question: str | None = None  # for grade `input`
    choices: list[Choice] = []  # where there are any, the answer is the value of one
    may_be_other: bool = False  # the choices are only the likely answers, as for a language
    may_be_blank: bool = False  # an empty answer means something: the image is decoration
    subject: str | None = None  # a digest of the image, so that one answer serves it in every file
    image_path: str | None = None  # the file that it shows, for a preview
    dialect: str = "html"  # how an answer is spelt
    value: str = ""  # the answer, as it was written
    reach: float = 0  # how far it moves a colour. Of those that would edit one value, the farthest serves them all
    page_name: str = ""  # words that it takes to be this page's own. It is dropped if another page has them
    not_compared: list[str] = []  # what the proof cannot compare before and after, each as a phrase


class Hunk(Record, kw_only=True):
    """Whole lines, before and after."""

    path: str
    line: int
    before: str
    after: str
