"""What a stream draws, spelt the same however it is divided among tags. The proof compares this."""

import re

from audits.engine.documents.pdf.content.lexer import STEPS, first_name, instructions, shown
from audits.engine.documents.pdf.document import TEXT_LAYER
from audits.engine.documents.pdf.tagger.rounding import NUDGES

NEW_MARK = re.compile(rb"\n(?:/\w+ <</MCID \d+>> BDC|/Artifact BMC|EMC)\n")
STEP = re.compile(rb"(\S+ 0) Td (\S+) Tj")


def draws_the_same(before: bytes, after: bytes) -> bool:
    if TEXT_LAYER.encode() not in before:
        after = after.removeprefix(f"{TEXT_LAYER} Do\n".encode())
    return NEW_MARK.sub(b"", after) == before or _painting(before) == _painting(after)


def _painting(data: bytes) -> list[object]:
    found: list[object] = []
    layers: list[bool] = []
    text: list[bytes | float] = []  # what is shown, until another instruction comes
    for operands, operator in instructions(data):
        if operator in (b"BDC", b"BMC"):
            layers.append(first_name(operands) == b"/OC")
            if not layers[-1]:
                continue
        elif operator == b"EMC" and not (layers and layers.pop()):
            continue
        if operator in (b"Tj", b"TJ"):
            _extend(text, shown(operands))
            continue
        if text:
            found.append(text)
            text = []
        if operator in (b"'", b'"'):
            items = shown(operands)
            if operator == b'"':
                found += [(b"Tw", items.pop(0)), (b"Tc", items.pop(0))]
            found.append((b"T*", b""))
            _extend(text, items)
        elif operator == STEPS:
            for step, letter in STEP.findall(operands):
                found += [(b"Td", step), shown(letter)]
            text = found.pop()  # type: ignore[assignment]
        elif operator in (b"Tw", b"Tc"):
            found.append((operator, *shown(operands)))
        elif operator:
            found.append((operator, operands.strip()))
    return [*found, *[text] * bool(text), *[(b"EMC", b"")] * sum(layers)]


def _extend(text: list[bytes | float], items: list[bytes | float]) -> None:
    for item in items:
        if text and isinstance(item, bytes) and isinstance(text[-1], bytes):
            text[-1] += item
        elif item and item not in NUDGES:
            text.append(round(item, 8) if isinstance(item, float) else item)
