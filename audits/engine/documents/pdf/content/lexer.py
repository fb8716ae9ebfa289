"""Splits a content stream into instructions.

Most of an audit's time goes here. One pattern per instruction, with operands left as bytes until they are wanted,
is five times as fast as pikepdf's parser, which builds an object for each.
"""

import re
from collections.abc import Iterator

from audits.engine.documents.pdf.objects import from_hex

MAX_BRACKET_DEPTH = 16

_INSIDE = rb"(?>[^()\\]++|\\.)*+"
for _ in range(MAX_BRACKET_DEPTH):
    _INSIDE = rb"(?>[^()\\]++|\\.|\(" + _INSIDE + rb"\))*+"
_STRING = rb"\(" + _INSIDE + rb"\)"
_NAME = rb"/[^\s\0()<>\[\]{}/%]*+"
_OPERANDS = rb"""(?>[^A-Za-z'"(</%]++|""" + _STRING + rb"|" + _NAME + rb"|<<|<[^>]*+>|%[^\r\n]*+|true|false|null)*+"

# Chromium places each letter by itself. A line of those is read as one instruction, which is ten times as fast.
STEPS = b"steps"
_STEPS = rb"((?>\s++(?:\d++\.?\d*+|\.\d++) 0 Td <[0-9A-Fa-f]{2,4}> Tj){2,}+)"

INSTRUCTION = re.compile(_STEPS + rb"|(" + _OPERANDS + rb""")([A-Za-z'"][A-Za-z*]*+|.?)""", re.DOTALL)
NAME = re.compile(_NAME)
SHOWN = re.compile(rb"\((" + _INSIDE + rb")\)|<([^>]*+)>|([-+]?(?:\d++\.?\d*+|\.\d++))|%[^\r\n]*+", re.DOTALL)
NUMBER = re.compile(rb"%[^\r\n]*|" + _NAME + rb"|([-+]?(?:\d+\.?\d*|\.\d+))")
ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f", b"\n": b"", b"\r": b"", b"\r\n": b""}
# Image data may hold "EI" by chance, but is then seldom followed by more plain text.
IMAGE_END = re.compile(rb"(?<=[\s\0>])EI(?=\s[\s -~]{10}|\s[\s -~]*\Z|\Z)|EI(?=\s+(?:Q|EMC)\s)")


class BrokenStream(Exception):
    pass


def instructions(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Operands and operator. An inline image comes as `BI`, then `ID` with its dictionary and data."""
    position = 0
    while position < len(data):
        for match in INSTRUCTION.finditer(data, position):
            steps, operands, operator = match.groups()
            if steps:
                operands, operator = steps, STEPS
            if operator == b"ID":
                end = IMAGE_END.search(data, match.end())
                if not end:
                    raise BrokenStream
                yield data[match.start() : end.start()], operator
                position = end.end()
                break
            if operator in (b"(", b"<"):
                raise BrokenStream
            yield operands, operator
        else:
            return


def floats(operands: bytes) -> list[float]:
    try:
        return list(map(float, operands.split()))
    except ValueError:
        return [float(it) for it in NUMBER.findall(operands) if it]


def first_name(operands: bytes) -> bytes:
    match = NAME.search(operands)
    return match[0] if match else b"/"


def shown(operands: bytes) -> list[bytes | float]:
    """The strings of a text-showing instruction, and the numbers between them."""
    found: list[bytes | float] = []
    for literal, hexadecimal, amount in SHOWN.findall(operands):
        if amount:
            found.append(float(amount))
        elif literal:
            found.append(ESCAPE.sub(_unescape, literal) if b"\\" in literal else literal)
        elif hexadecimal:
            found.append(from_hex(hexadecimal))
    return found


def _unescape(match: re.Match[bytes]) -> bytes:
    escape = match[1]
    return bytes([int(escape, 8) & 0xFF]) if escape[0] in b"01234567" else ESCAPED.get(escape, escape)
