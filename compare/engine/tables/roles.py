"""What a column is for, as far as its name and values tell."""

from compare.engine.tables.table import Column
from compare.engine.tables.values.cells import VERSION, Spelling, canonical, read_cell


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


KEY_WORDS = _words("id uuid guid key sku ref reference code no nr num number isbn ean upc serial email")
LABEL_WORDS = _words("zip postcode postal plz phone fax mobile iban account invoice order ticket version rank")
PERIOD_WORDS = _words("year yr fy quarter month week day date period jahr")
MEASURE_WORDS = _words(
    "amount balance budget cost count hours margin net gross price profit qty quantity rate revenue salary sales "
    "score stock sum tax total units value volume weight"
)
VERSION_WORDS = _words("version ver release revision firmware section clause paragraph chapter wbs")
COUNTER_NAMES: tuple[list[str], ...] = ([], ["#"], ["row"], ["index"], ["unnamed", "0"])


def is_named_as_key(column: Column) -> bool:
    """As “Order no” is, and “No of orders” is not."""
    words = column.words
    return bool(words) and (words[-1] in KEY_WORDS or words[0] == "id")


def is_identifier(column: Column) -> bool:
    return is_named_as_key(column) or is_row_counter(column) or (_ends_in(column, LABEL_WORDS) and _is_whole(column))


def holds_versions(column: Column) -> bool:
    """Its dotted figures are names: it is called so, has one such as 2.4.1, or as a key has both 3.1 and 3.10."""
    dotted = {text for text in column.sample[:500] if VERSION.fullmatch(text)}
    if not dotted or not VERSION_WORDS.isdisjoint(column.words[-1:]):
        return bool(dotted)
    values = [read_cell(text, Spelling()) for text in dotted if text.count(".") > 1]
    if values and all(type(it) is str for it in values):  # and no date, as 25.03.2026 is
        return True
    return is_named_as_key(column) and len({canonical(text, Spelling()) for text in dotted}) < len(dotted)


def is_period(column: Column) -> bool:
    return _ends_in(column, PERIOD_WORDS) and _is_whole(column) and "per" not in column.words


def is_measure(column: Column) -> bool:
    """A figure that is expected to change, and so cannot be part of a key."""
    if column.kind != "number" or is_identifier(column) or is_period(column):
        return False
    return not MEASURE_WORDS.isdisjoint(column.words) or not _is_whole(column)


def is_row_counter(column: Column) -> bool:
    """It numbers the rows as they happen to stand, so the same number need not mean the same row."""
    if column.words not in COUNTER_NAMES or column.sample[:1] not in (["0"], ["1"]):
        return False
    return column.sample == [str(int(column.sample[0]) + it) for it in range(len(column.sample))]


def _ends_in(column: Column, words: frozenset[str]) -> bool:
    return not words.isdisjoint(column.words[-1:]) and MEASURE_WORDS.isdisjoint(column.words)


def _is_whole(column: Column) -> bool:
    return all(text.isdigit() for text in column.sample)
