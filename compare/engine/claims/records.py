from typing import Literal

from compare.engine.evidence import Citation, Conclusion, Level, Record

Verdict = Literal["agrees", "contradicts", "unverifiable"]
NOT_IN_TABLE = "none"


class Suggestion(Record):
    """Cells that an undecided claim may be about, and the verdict that follows if a person says that it is."""

    id: str
    verdict: Verdict
    level: Level
    reason: str
    citations: list[Citation]
    arithmetic: str | None = None
    columns: list[str] = []
    term: str | None = None  # what the glossary would learn: the sentence's words,
    meaning: str | None = None  # and the column or row that they mean


class Claim(Record):
    """One figure or statement of a sentence, checked against a table."""

    sentence: str
    verdict: Verdict
    level: Level
    reason: str
    citations: list[Citation]  # the sentence first, then the cells
    arithmetic: str | None = None  # "(1,240 − 1,000) ÷ 1,000 = 24%"
    columns: list[str] = []  # the columns that the words were linked to
    terms: list[str] = []  # words that name nothing in the table: what a person may add to the glossary
    id: str = ""  # the same for as long as the sentence and its place are
    span: tuple[int, int] | None = None  # where the figure stands in the sentence
    suggestions: list[Suggestion] = []  # likeliest first
    confirmed: str | None = None  # the suggestion that a person chose, or NOT_IN_TABLE

    @property
    def explanation(self) -> str:
        """The reason, with the words that it is about."""
        return f"“{self.sentence[slice(*self.span)]}”: {self.reason}" if self.span else self.reason


class ClaimCheck(Record):
    claims: list[Claim]  # in reading order
    conclusions: list[Conclusion]
    warnings: list[str]
