"""What a workbook's cell shows, where that is not the value that calamine gives."""

import re
from typing import NamedTuple

from compare.engine.tables.values.cells import UNCACHED


class Override(NamedTuple):
    text: str | None = None
    percent: bool = False
    month: bool = False  # a date that shows no day
    digits: int = 0  # of a format such as 00000, which shows 123 as 00123


Overrides = dict[int, dict[int, Override]]  # by row and then column, from 0

PERCENT = Override(percent=True)
MONTH = Override(month=True)
BUILT_IN_FORMATS = {9: "0%", 10: "0.00%", 17: "mmm-yy"}
LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')


def uncached(formula: str) -> Override:
    return Override(f"{UNCACHED} ={formula.removeprefix('=')}" if formula else UNCACHED)


def for_number_format(code: str) -> Override | None:
    if "%" in LITERALS.sub("", code):
        return PERCENT
    if re.fullmatch(r"m{3,4}\W*y{2,4}(?:;@)?", LITERALS.sub("", code), re.IGNORECASE):
        return MONTH
    return Override(digits=len(code)) if re.fullmatch("00+", code) else None
