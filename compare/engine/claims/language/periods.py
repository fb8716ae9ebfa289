"""Years, halves, quarters, months and days, as sentences, headers and cells write them."""

import re
from calendar import month_name
from collections.abc import Sequence
from typing import NamedTuple

from compare.engine.claims.language.tokens import Token, tokens_of

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
MONTH_NUMBERS = {form: number for number, name in enumerate(MONTHS, 1) for form in (name, name[:3])} | {"sept": 9}
SPAN_MONTHS = {"year": 12, "quarter": 3, "month": 1}
STRADDLING = 13  # the first month of a year such as 2024/25, which is not known, and so lies in no calendar year
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "final": 4}

# These match tokens that are joined by single spaces.
YEAR = r"(?:(?:fy|fiscal(?: year)?) (?:' )?(?P<short>\d\d)|(?:fy |cy |fiscal (?:year )?)?(?P<year>(?:1[6-9]|20)\d\d))"
AND_YEAR = rf"(?: (?:, |of |- |/ )?{YEAR})?"
MONTH = rf"(?P<name>{'|'.join(MONTH_NUMBERS)})(?: \.(?= \d))?"
DAY = r"(?P<day>[0-3]?\d)(?: (?:st|nd|rd|th))?"
PART = r"(?P<part>q(?= [1-4])|h(?= [12])) (?P<index>[1-4])"
ORDINAL = r"(?P<index>first|second|third|fourth|final|[1-4](?= [snrt][tdh]))(?: [snrt][tdh])?"
FORMS = [
    re.compile(f"{form}(?= |$)")
    for form in (
        r"(?P<year>\d{4}) [-/] (?P<month>[01]?\d) [-/] (?P<day>[0-3]?\d)(?: (?:t )?\d\d:[\d:.]+(?: z)?)?",
        r"(?P<first>[0-3]?\d)(?: [-/] |\.)(?P<second>[0-3]?\d)(?: [-/] |\.)(?P<year>\d{4})",
        r"(?P<year>\d{4}) - (?P<month>0[1-9]|1[0-2])",
        r"(?:fy )?(?P<year>20\d\d) [-/] (?P<until>\d\d)(?! [-/])",
        rf"{DAY} (?:of |- )?{MONTH}{AND_YEAR}",
        rf"{MONTH} {DAY}(?! (?:%|million|thousand)){AND_YEAR}",
        rf"{YEAR} (?:- )?{PART}",
        rf"{PART} ' (?P<short>\d\d)",
        rf"{PART}{AND_YEAR}",
        rf"{ORDINAL} (?:- )?(?P<part>quarter|half)(?: of the year)?{AND_YEAR}",
        rf"{MONTH} - (?P<short>\d\d)",
        rf"{MONTH}{AND_YEAR}",
        YEAR,
    )
]
OPENERS = {*MONTH_NUMBERS, *ORDINALS, "q", "h", "fy", "cy", "fiscal"}


class Period(NamedTuple):
    """A year or a day of 0 is not given."""

    year: int = 0
    first_month: int = 1
    months: int = 12
    day: int = 0

    def holds(self, other: "Period") -> bool:
        within = self.first_month <= other.first_month <= self.first_month + self.months - other.months
        return within and self.day in (0, other.day) and (self.year == other.year or not (self.year and other.year))

    def shifted(self, months: int) -> "Period":
        if self.first_month == STRADDLING:
            return self._replace(year=self.year + months // 12)
        years, month = divmod(self.first_month - 1 + months, 12)
        return self._replace(year=self.year + years, first_month=month + 1)

    def widened(self, months: int) -> "Period":
        """The quarter, half or year that this lies in."""
        return Period(self.year, (self.first_month - 1) // months * months + 1, months)

    def __str__(self) -> str:
        if self.first_month == STRADDLING:
            return f"{self.year}/{(self.year + 1) % 100:02}"
        index = (self.first_month - 1) // self.months + 1
        part = {1: month_name[self.first_month], 3: f"Q{index}", 6: f"H{index}", 12: ""}.get(self.months)
        if part is None or (self.first_month - 1) % self.months:
            part = f"{month_name[self.first_month]} to {month_name[self.first_month + self.months - 1]}"
        return " ".join(str(it) for it in (self.day, part, self.year) if it)


def period_at(tokens: Sequence[Token], start: int, day_first: bool | None = None) -> tuple[int, Period] | None:
    if not (tokens[start].is_number or tokens[start].text in OPENERS):
        return None
    text = " ".join(token.text for token in tokens[start : start + 9])
    for form in FORMS:
        if found := form.match(text):
            period = _period({name: value for name, value in found.groupdict().items() if value}, day_first)
            return (start + found[0].count(" ") + 1, period) if period else None
    return None


def period_of(cell: str, day_first: bool | None = None) -> Period | None:
    tokens = tokens_of(cell)
    found = period_at(tokens, 0, day_first) if tokens else None
    return found[1] if found and found[0] == len(tokens) else None


def _period(parts: dict[str, str], day_first: bool | None) -> Period | None:
    year = int(parts.get("year", 0)) or (2000 + int(parts["short"]) if "short" in parts else 0)
    if "until" in parts:
        return Period(year, STRADDLING) if (year + 1) % 100 == int(parts["until"]) else None
    if "part" in parts:
        months = 3 if parts["part"][0] == "q" else 6
        first_month = ((ORDINALS.get(parts["index"]) or int(parts["index"])) - 1) * months + 1
        return Period(year, first_month, months) if first_month < 12 else None
    month, day = MONTH_NUMBERS.get(parts.get("name", "")) or int(parts.get("month", 0)), int(parts.get("day", 0))
    if "first" in parts:
        day, month = int(parts["first"]), int(parts["second"])
        if day_first is None and day != month and max(day, month) <= 12:
            return None
        if month > 12 or (day_first is False and day <= 12):
            day, month = month, day
    if month > 12 or day > 31:
        return None
    return Period(year, month, 1, day) if month else Period(year)
