"""How a comparison is to be made."""

import csv
import re
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

import msgspec

from compare.engine.decoding import codec_of
from compare.engine.evidence import Record

TOLERANCE_PATTERN = r"^([0-9]{1,20}(\.[0-9]{1,20})?%?)?\Z"
MAX_KEY_COLUMNS = 20
DEFAULT_LISTED_ROWS = 100_000
MAX_LISTED_ROWS = 1_000_000  # a sheet of the marked workbook holds no more

Name = Annotated[str, msgspec.Meta(min_length=1, max_length=500, pattern=r"^[^\x00]*\Z")]
Names = Annotated[list[Name], msgspec.Meta(max_length=500)]
Key = Annotated[list[Name], msgspec.Meta(max_length=MAX_KEY_COLUMNS)]


class Tolerance(NamedTuple):
    amount: Decimal
    relative: bool  # a percentage of the source's value

    @classmethod
    def parse(cls, text: str) -> "Tolerance | None":
        if not re.match(TOLERANCE_PATTERN, text):
            raise ValueError("Give an amount, such as 0.01, or a percentage, such as 0.5%.")
        return cls(Decimal(text.removesuffix("%")), text.endswith("%")) if text else None

    def allows(self, before: Decimal, change: Decimal) -> bool:
        return abs(change) <= (abs(before) * self.amount / 100 if self.relative else self.amount)


class Options(Record, kw_only=True, forbid_unknown_fields=True):
    key: Key = []
    sheet_keys: dict[Name, Key] = {}  # by the name of a source's sheet or a report's table, in place of `key`
    tolerance: Annotated[str, msgspec.Meta(pattern=TOLERANCE_PATTERN)] = ""
    ignore: Names = []
    mapping: dict[Name, Name] = {}  # a source column to the target column that it became
    group_by: Names = []
    focus: Names = []
    dates: Literal["day-first", "month-first"] | None = None  # for columns that do not settle it themselves
    decimal: Literal["point", "comma"] | None = None  # likewise
    encoding: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{0,40}\Z")] = ""  # of text that is not Unicode
    glossary: dict[Name, Name] = {}  # a report's term to the column that it means
    listed_rows: Annotated[int, msgspec.Meta(ge=0, le=MAX_LISTED_ROWS)] = DEFAULT_LISTED_ROWS

    def __post_init__(self) -> None:
        try:
            codec_of(self.encoding or "utf-8")
        except (LookupError, UnicodeError) as error:
            raise ValueError(
                f"“{self.encoding}” is no encoding. Give one such as windows-1250 or shift-jis."
            ) from error


def split_names(text: str) -> list[str]:
    """Names between commas. One that has a comma of its own is in double quotes."""
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip()]
