from typing import Literal

from compare.engine.evidence import Citation, Conclusion, Level, Record

Verdict = Literal["agrees", "contradicts", "unverifiable"]


class Claim(Record):
    """One statement of a sentence, checked against a table."""

    sentence: str
    verdict: Verdict
    level: Level
    reason: str
    citations: list[Citation]  # the sentence first, then the cells
    arithmetic: str | None = None  # "(1,240 − 1,000) ÷ 1,000 = 24%"
    columns: list[str] = []  # the columns that the words were linked to
    terms: list[str] = []  # words that name nothing in the table: what a person may add to the glossary


class ClaimCheck(Record):
    claims: list[Claim]  # in reading order
    conclusions: list[Conclusion]
    warnings: list[str]
