"""Years, halves, quarters, months and days, as sentences, headers and cells write them."""

import re
from calendar import month_name
from collections.abc import Iterator
from typing import NamedTuple

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "final": 4}

YEAR = (
    r"(?:(?:fy ?)?(?P<start>(?:19|20)\d\d) ?[-–/] ?(?:19|20)?(?P<end>\d\d)(?![-/]\d)"
    r"|(?:fy|fiscal(?: year)?) ?['’]?(?P<short>\d\d)|(?:fy ?|cy ?|fiscal (?:year )?)?(?P<year>(?:1[89]|20)\d\d))"
)
AND_YEAR = rf"(?:(?: ?[,/-] ?| of | ){YEAR})?"
MONTH = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
PART = r"(?P<part>q(?=[1-4])|h(?=[12])|quarter )(?P<index>[1-4])"
FORMS = [
    rf"(?<![\w$€£.,/]){form}(?![\w%]|[.,]\d| ?(?:%|per cent|million|thousand))"
    for form in (
        r"(?P<year>\d{4})[-/](?P<month>[01]?\d)[-/](?P<day>[0-3]?\d)(?:[t ]\d\d:[\d:.]+z?)?",
        r"(?P<first>[0-3]?\d)[-/.](?P<second>[0-3]?\d)[-/.](?P<year>\d{4})",
        rf"{DAY}(?: of |[ -]){MONTH}{AND_YEAR}",
        rf"{MONTH}(?:-|['’]| ['’])(?P<short>\d\d)",
        rf"{MONTH}\.? {DAY}{AND_YEAR}",
        rf"{YEAR}[ -]?{PART}",
        rf"{PART} ?['’](?P<short>\d\d)",
        rf"{PART}{AND_YEAR}",
        rf"(?P<index>first|second|third|fourth|final|[1-4](?=[snrt]))(?:st|nd|rd|th)?[ -](?P<part>quarter|half)"
        rf"(?: of the year)?{AND_YEAR}",
        rf"{MONTH}{AND_YEAR}",
        YEAR,
        r"(?P<year>\d{4})-(?P<month>0[1-9]|1[0-2])",
        r"(?P<year>(?:19|20)\d\d)(?=[-–/]\d)",
    )
]


class Period(NamedTuple):
    """A year or a day of 0 is not given. A `split` year, such as 2024/25, is neither 2024 nor 2025."""

    year: int = 0
    month: int = 1  # the first; in a split year's quarter or half, counted from the start of that year
    months: int = 12
    day: int = 0
    split: bool = False

    def holds(self, other: "Period") -> bool:
        if self.year and other.year and (self.year, self.split) != (other.year, other.split):
            return False
        return self.month <= other.month <= self.month + self.months - other.months and self.day in (0, other.day)

    def within_year(self, year: "Period | None") -> "Period":
        return self._replace(year=year.year, split=year.split) if year and not self.year else self

    def __str__(self) -> str:
        index = (self.month - 1) // self.months + 1
        part = {1: month_name[self.month], 3: f"Q{index}", 6: f"H{index}"}.get(self.months)
        year = f"{self.year}/{(self.year + 1) % 100:02}" if self.split else self.year
        return " ".join(str(it) for it in (self.day, part, year) if it)


def periods_in(text: str, day_first: bool | None = None) -> list[tuple[int, int, Period]]:
    """Each with where it starts and ends, in reading order."""
    found: list[tuple[int, int, Period]] = []
    for start, end, period in _matches(text.replace("\xa0", " "), day_first):
        if not any(start < other_end and other_start < end for other_start, other_end, _ in found):
            found.append((start, end, period))
    return sorted(found)


def period_of(cell: str, day_first: bool | None = None) -> Period | None:
    found = periods_in(cell, day_first) if len(cell) < 40 else []
    return found[0][2] if found and found[0][:2] == (0, len(cell)) else None


def _matches(text: str, day_first: bool | None) -> Iterator[tuple[int, int, Period]]:
    # The forms are slow to compile, so one is tried only if the text could have it.
    lower = text.lower()
    has_month, has_part = any(it in lower for it in MONTHS), re.search(r"[qh][1-4]|quarter|half", lower)
    for form in FORMS:
        if not (
            has_month if "<name>" in form else has_part if "<part>" in form else re.search(r"\d{4}|fy|fiscal", lower)
        ):
            continue
        for match in re.finditer(form, text, re.IGNORECASE):
            parts = {name: value.lower() for name, value in match.groupdict().items() if value}
            if match[0] != "may" and (period := _period(parts, day_first)):
                yield match.start(), match.end(), period


def _period(parts: dict[str, str], day_first: bool | None) -> Period | None:
    year = int(parts.get("year") or parts.get("start") or 0) or (2000 + int(parts["short"]) if "short" in parts else 0)
    if (split := "start" in parts) and (year + 1) % 100 != int(parts["end"]):
        return None
    if "part" in parts:
        months = 3 if parts["part"][0] == "q" else 6
        month = ((ORDINALS.get(parts["index"]) or int(parts["index"])) - 1) * months + 1
        return Period(year, month, months, 0, split) if month < 12 else None
    month = MONTHS.index(parts["name"][:3]) + 1 if "name" in parts else int(parts.get("month", 0))
    day = int(parts.get("day", 0))
    if "first" in parts:
        day, month = int(parts["first"]), int(parts["second"])
        if day_first is None and day != month and max(day, month) <= 12:
            return None
        if month > 12 or (day_first is False and day <= 12):
            day, month = month, day
    if month > 12 or day > 31:
        return None
    return Period(year, month, 1, day, split) if month else Period(year, split=split)
