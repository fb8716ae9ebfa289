"""Dates and times in their usual spellings, as ISO 8601."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import cache

CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)? ?(?P<half>[AaPp][Mm])?"
TIME = re.compile(CLOCK, re.ASCII)
DURATION = re.compile(r"(-?)0*(\d+):([0-5]\d)(?::([0-5]\d))?", re.ASCII)
TRAILING_TIME = re.compile(rf"(?:T|,? ){CLOCK} ?(?P<zone>Z|UTC|[-+]\d\d(?::?\d\d)?)?$", re.ASCII)
YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)", re.ASCII)
YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)", re.ASCII)
WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?"
DAY, MONTH, YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[^\W\d_]{3,10})\.?", r"(?P<year>\d{4}|\d\d)"
WORDED = [
    re.compile(rf"{WEEKDAY}{DAY}[-/ ]?{MONTH}(?:[-/ ]|, )?{YEAR}"),
    re.compile(rf"{WEEKDAY}{MONTH} {DAY},? {YEAR}"),
]
NAMED_MONTH = re.compile(rf"{MONTH}(?:[-/]|,? ['’]?(?=\d{{4}})| ['’]){YEAR}")
ENGLISH = "january february march april may june july august september october november december"
OTHER_LANGUAGES = ("de", "fr", "es", "it", "nl", "pt")
CENTURY_PIVOT = 30  # as in Excel: 29 is 2029, and 30 is 1930


def read_moment(text: str, day_first: bool = True) -> str | None:
    """`day_first` settles only what can be read both ways. Midnight is the day itself, and a zone becomes UTC."""
    if (parts := DURATION.fullmatch(text)) and (parts[1] or int(parts[2]) > 23):
        return f"{parts[1]}{parts[2]}:{parts[3]}:{parts[4] or '00'}"
    try:
        if clock := TIME.fullmatch(text):
            return _time(clock).isoformat() + _fraction(clock)
        clock = TRAILING_TIME.search(text) if ":" in text else None
        day = _day(text[: clock.start()] if clock else text, day_first)
        if not day or not clock:
            return day.isoformat() if day else None
        moment = datetime.combine(day, _time(clock))
        if zone := clock["zone"]:
            moment = datetime.fromisoformat(moment.isoformat() + zone.replace("UTC", "Z")).astimezone(UTC)
        return (moment.isoformat()[:19] + _fraction(clock)).removesuffix("T00:00:00")
    except (ValueError, OverflowError):
        return None


def read_month(text: str) -> str | None:
    """Gives 2026-03 for “Mar-26” and “March 2026”."""
    if not (parts := NAMED_MONTH.fullmatch(text)):
        return None
    name = parts["month"].lower()
    number = _english_months().get(name) or _other_months().get(name)
    return f"{_year(parts['year'])}-{number:02}" if number else None


def shows_day_first(text: str) -> bool | None:
    """Which order a date proves that its column uses, if it proves either."""
    if not (parts := YEAR_LAST.match(text)):
        return None
    first, second = int(parts[1]), int(parts[3])
    if first > 12 or second > 12:
        return first > 12
    return True if parts[2] == "." else None  # nobody who writes the month first uses dots


def written_duration(duration: timedelta) -> str:
    minutes, seconds = divmod(abs(round(duration.total_seconds())), 60)
    return f"{'-' * (duration < timedelta(0))}{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def _day(text: str, day_first: bool) -> date | None:
    if parts := YEAR_FIRST.fullmatch(text):
        return date(int(parts[1]), int(parts[3]), int(parts[4]))
    if parts := YEAR_LAST.fullmatch(text):
        if parts[2] == "." and len(parts[4]) == 2 and len(text) < 8:  # 1.2.10 is a version
            return None
        day, month = int(parts[1]), int(parts[3])
        if month > 12 or (day <= 12 and not day_first):
            day, month = month, day
        return date(_year(parts[4]), month, day)
    for pattern in WORDED:
        if (parts := pattern.fullmatch(text)) and " " in text.replace("-", " ").replace("/", " "):
            name = parts["month"].lower()
            number = _english_months().get(name) or _other_months().get(name)
            return date(_year(parts["year"]), number, int(parts["day"])) if number else None
    return None


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < CENTURY_PIVOT else 1900)


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if half := clock["half"]:
        hour = hour % 12 + 12 * (half.lower() == "pm")
    return time(hour, int(clock["minute"]), int(clock["second"] or 0))


def _fraction(clock: re.Match[str]) -> str:
    return f".{clock['fraction'] or ''}".rstrip("0").rstrip(".")


@cache
def _english_months() -> dict[str, int]:
    names = enumerate(ENGLISH.split(), 1)
    return {"sept": 9} | {spelling: number for number, name in names for spelling in (name, name[:3])}


@cache
def _other_months() -> dict[str, int]:
    from babel.dates import get_month_names  # slow to load, and seldom needed

    return {
        name.lower().rstrip("."): number
        for language in OTHER_LANGUAGES
        for names in (get_month_names("wide", locale=language), get_month_names("abbreviated", locale=language))
        for number, name in names.items()
    }
