"""When two cells say the same."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from compare.engine.options import Tolerance
from compare.engine.tables.values.dates import read_moment, read_month
from compare.engine.tables.values.numbers import EXACT, Number, plain, read_number

UNCACHED = "#UNCALCULATED"  # stands, before its formula, for a cell whose result the workbook does not hold
ERROR_PATTERN = rf"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|GETTING_DATA|ERROR!)|{UNCACHED}(?s:.*)"
ERROR = re.compile(ERROR_PATTERN)
# Text that is already canonical, so that SQL can spare Python most keys. Truth values are the one exception.
CANONICAL_PATTERN = r"\d+|\d{4}-\d\d-\d\d|[A-Za-z][!-~]*|[0-9a-f]{8}-[!-~]*[0-9a-f]"
TRUTH_VALUES = ("true", "false")
LONGEST_VALUE = 200
SPREADSHEET_PRECISION = Context(prec=15)
NARROWED = str.maketrans("\u00a0０１２３４５６７８９．，－％／", " 0123456789.,-%/")
SERIAL_DAY_ZERO, SERIAL_DAYS = date(1899, 12, 30), range(10_000, 100_000)  # 1927 to 2173
VERSION = re.compile(r"[0-9]+(?:\.[0-9]+)+")
DASH = re.compile(r"[$€£¥]?\s*[-–—−]{1,2}\s*€?")
QUOTES = str.maketrans("‘’“”‐‑–", "''\"\"---")
HAS_DIGIT = re.compile(r"[0-9]")


class Spelling(NamedTuple):
    """How a column writes what could be read in two ways."""

    decimal_comma: bool = False
    day_first: bool = True
    binary: bool = False  # its fractions went through a spreadsheet, which keeps 15 digits
    dash_is_zero: bool = False  # as accountants write, in a column of amounts
    versions: bool = False  # 3.10 is not 3.1
    months: bool = False  # a date stands for its month
    as_printed: bool = False  # in a document, whose capitals, quotation marks and spaces are only its style

    @property
    def changes_plain_text(self) -> bool:
        """Whether even what CANONICAL_PATTERN matches may have another form."""
        return self.months or self.as_printed


class Moment(str):
    """A date or a time, in ISO 8601."""


@lru_cache(maxsize=2**15)
def read_cell(text: str, spelling: Spelling) -> Number | Moment | str:
    text = text.strip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(NARROWED)
    if text.startswith('="') and text.endswith('"'):  # how exports keep a spreadsheet from dropping zeros
        text = text[2:-1]
    if spelling.versions and VERSION.fullmatch(text):
        return text
    if len(text) <= LONGEST_VALUE and HAS_DIGIT.search(text):
        if number := read_number(text, spelling.decimal_comma):
            return number
        if moment := read_moment(text, spelling.day_first) or (spelling.months and read_month(text)):
            return Moment(moment[:7] if spelling.months and moment[4] == "-" else moment)
    elif spelling.dash_is_zero and DASH.fullmatch(text):
        return Number(Decimal(0))
    if spelling.as_printed:
        return " ".join(text.translate(QUOTES).casefold().split())
    return text.lower() if text.lower() in TRUTH_VALUES else text.replace("\r\n", "\n")


def canonical(text: str | None, spelling: Spelling) -> str:
    """Equal for any two spellings of one value."""
    value = read_cell(text or "", spelling)
    return plain(value.value) if isinstance(value, Number) else value


class Equality(NamedTuple):
    """Judges the cells of one column of the source against those of its partner in the target."""

    source: Spelling
    target: Spelling
    tolerance: Tolerance | None = None
    other_reading: tuple[Spelling, Spelling] | None = None  # where nothing settles it; only what differs in both does
    figures: Callable[[str, str], bool | None] | None = None  # judges first, where the columns have scales of their own

    @property
    def same_text_is_same_value(self) -> bool:
        return self.source[:2] == self.target[:2] and not self.figures

    def holds(self, before: str | None, after: str | None) -> bool:
        if before == after and self.same_text_is_same_value:
            return True
        if self.figures and (verdict := self.figures(before or "", after or "")) is not None:
            return verdict
        if self.other_reading and Equality(*self.other_reading, self.tolerance).holds(before, after):
            return True
        old, new = read_cell(before or "", self.source), read_cell(after or "", self.target)
        if isinstance(old, Number) and isinstance(new, Number):
            return len({old.currency, new.currency} - {""}) <= 1 and self.numbers_agree(old.value, new.value)
        return old == new or _is_numbered_day(old, new) or _is_numbered_day(new, old)

    def numbers_agree(self, old: Decimal, new: Decimal) -> bool:
        if old == new:
            return True
        if self.tolerance and self.tolerance.allows(old, EXACT.subtract(new, old)):
            return True
        has_fraction = old != old.to_integral_value() or new != new.to_integral_value()
        rounded = SPREADSHEET_PRECISION.plus
        return (self.source.binary or self.target.binary) and has_fraction and rounded(old) == rounded(new)


def _is_numbered_day(number: Number | str, day: Number | str) -> bool:
    """Whether a number spells a date: as 20260325, or as a spreadsheet's serial, 46106."""
    if not isinstance(number, Number) or not isinstance(day, Moment) or not (digits := plain(number.value)).isdigit():
        return False
    if int(digits) in SERIAL_DAYS:
        return (SERIAL_DAY_ZERO + timedelta(int(digits))).isoformat() == day
    return digits == day.replace("-", "")
