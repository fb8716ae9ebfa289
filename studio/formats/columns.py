"""Converts between a spreadsheet column's letters and its position, which counts from 0."""

from functools import lru_cache


@lru_cache(maxsize=16_384)
def column_position(letters: str) -> int:
    number = 0
    for letter in letters[:3].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def column_letters(position: int) -> str:
    letters, number = "", position + 1
    while number > 0:
        number, remainder = divmod(number - 1, 26)
        letters = chr(ord("A") + remainder) + letters
    return letters
