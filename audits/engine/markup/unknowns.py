"""Stand-ins for values that only the running application knows.

A stand-in is a plain word, valid as text, id, class, URL, attribute name or tag name. The same expression always
gets the same word, so `for` and `id` still pair.
"""

import re
import zlib

UNKNOWN = re.compile(r"zq[tm][0-9a-f]{8}qz")
UNKNOWN_MARKUP = re.compile(r"zqm[0-9a-f]{8}qz")
GENERATED_ID = ":use-id-"  # how an id begins that `useId()` made inside a followed component
STAND_IN = re.compile(rf"(?:{GENERATED_ID}[0-9a-f]+:)?{UNKNOWN.pattern}")
SPACE = re.compile(r"\s+")


def unknown_text(code: str) -> str:
    """For an expression that yields text."""
    return f"zqt{_checksum(code)}qz"


def unknown_markup(code: str) -> str:
    """For an expression that may yield elements: a slot, raw HTML, a missing include."""
    return f"zqm{_checksum(code)}qz"


def has_unknown(text: str | None) -> bool:
    return text is not None and UNKNOWN.search(text) is not None


def is_unknown(text: str | None) -> bool:
    """Whether nothing at all is known of the text."""
    return text is not None and UNKNOWN.fullmatch(text.strip()) is not None


def may_equal(first: str, second: str) -> bool:
    """Whether some values of the unknowns make the two texts the same, judged by their known ends."""
    left, right = UNKNOWN.split(first), UNKNOWN.split(second)
    if len(left) == 1 or len(right) == 1:
        known, parts = (first, right) if len(left) == 1 else (second, left)
        return known == parts[0] if len(parts) == 1 else known.startswith(parts[0]) and known.endswith(parts[-1])
    same_start = left[0].startswith(right[0]) or right[0].startswith(left[0])
    return same_start and (left[-1].endswith(right[-1]) or right[-1].endswith(left[-1]))


def for_people(text: str) -> str:
    return STAND_IN.sub("…", text)


def normal_form(code: str) -> str:
    return SPACE.sub("", code).replace('"', "'")


def _checksum(code: str) -> str:
    return f"{zlib.crc32(normal_form(code).encode(errors='replace')):08x}"
