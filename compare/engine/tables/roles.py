"""What a column is for, as far as its name and values tell."""

from compare.engine.tables.table import Column


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


KEY_WORDS = _words("id uuid guid key sku ref reference code no nr num number isbn ean upc serial email")
LABEL_WORDS = _words("zip postcode postal plz phone fax mobile iban account invoice order ticket version rank")
PERIOD_WORDS = _words("year yr fy quarter month week day date period jahr")
MEASURE_WORDS = _words(
    "amount balance budget cost count hours margin net gross price profit qty quantity rate revenue salary sales "
    "score stock sum tax total units value volume weight"
)
COUNTER_NAMES: tuple[list[str], ...] = ([], ["#"], ["row"], ["index"], ["unnamed", "0"])


def is_named_as_key(column: Column) -> bool:
    """As “Order no” is, and “No of orders” is not."""
    words = column.words
    return bool(words) and (words[-1] in KEY_WORDS or words[0] == "id")


def is_identifier(column: Column) -> bool:
    return is_named_as_key(column) or is_row_counter(column) or (_ends_in(column, LABEL_WORDS) and _is_whole(column))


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
