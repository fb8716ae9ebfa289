"""What each document format's reader yields, and what its repairer is given."""

from pathlib import Path
from typing import NamedTuple, Protocol

from audits.engine.findings import Choice, FileResult, FixGrade, Record


class DocumentOptions(Record, kw_only=True):
    pictures: bool = False
    default_language: str | None = None  # the organisation's


class DocumentFix(Record, kw_only=True):
    grade: FixGrade
    reason: str  # what it does and why, in a sentence
    action: str  # names the repair, for the format's own `repair`
    target: str = ""  # where, in the format's own terms
    value: str = ""  # what is written. For grade `input` it is the person's answer
    before: str = ""  # the old value as a person reads it
    question: str | None = None  # for grade `input`
    choices: list[Choice] = []  # where there are any, the answer is the value of one
    may_be_other: bool = False  # the choices are only the likely answers, as for a language
    table: list[list[str]] = []  # the first rows of the table that the fix is about
    not_compared: list[str] = []  # what the proof cannot compare before and after, each as a phrase
    uncovers: list[str] = []  # rules that cannot be checked until it is made, so their new findings are no harm
    may_be_blank: bool = False  # an empty answer means something: the image is decoration
    subject: str | None = None  # a digest of the image, so that one answer serves it in every file
    answered: str = ""  # the reason once there is an answer, with {} for the answer or the label of its choice

    def __post_init__(self) -> None:
        """This also runs when an answer is put in, so the reason always quotes what is written."""
        if self.grade == "input" and self.value:
            self.answered = self.answered or f"{self.reason} It writes “{{}}”."
            label = next((it.label for it in self.choices if it.value == self.value), self.value)
            self.reason = label.join(self.answered.rsplit("{}", 1))


class Reading(Record, kw_only=True):
    result: FileResult
    fixes: dict[str, DocumentFix] = {}  # by fingerprint
    pictures: dict[str, bytes] = {}  # a PNG, by fingerprint


class Repaired(NamedTuple):
    path: str
    data: bytes
    failure: str  # its cause, or empty


class OutlineEntry(Record, kw_only=True):
    """One thing that a screen reader meets."""

    depth: int
    role: str  # "heading 2", "paragraph", "image", "table", "slide", "sheet"
    text: str
    location: str


class PagePlace(Record, kw_only=True):
    page: int
    box: list[float]  # left, top, right and bottom, as shares of the page


class Printout(Record, kw_only=True):
    """An Office file as a PDF."""

    pdf: bytes
    places: dict[str, PagePlace] = {}  # by location, where its findings do not say their own


class Format(Protocol):
    """A module that reads and repairs one kind of document. Each function raises FileError with the cause."""

    def examine(self, file: Path, path: str, options: DocumentOptions) -> Reading: ...

    def repair(self, data: bytes, fixes: list[DocumentFix]) -> bytes:
        """The fixes come from one reading of these very bytes. Findings that remain keep their fingerprints.

        The result has passed the proof: nothing changed in it that the fixes do not declare.
        """

    def outline(self, data: bytes) -> list[OutlineEntry]: ...
