"""Whether a PDF whose index is wrong can be saved without loss. Many office copiers write such files."""

import re
from pathlib import Path

import pikepdf

REBUILT = "Attempting to reconstruct cross-reference table"
HARMLESS = re.compile("reported number of objects|stream keyword followed by carriage return")
OBJECT = re.compile(rb"(?<!\d)(\d{1,10})\s+(\d{1,5})\s+(obj|R)\b")


def is_index_in_doubt(pdf: pikepdf.Pdf, source: Path | bytes) -> bool:
    """A rebuilt index is the only possible one if each object is in the file once, whole, and not packed in another."""
    warnings = pdf.get_warnings()
    if not any(REBUILT in it for it in warnings):
        return False
    data = source if isinstance(source, bytes) else source.read_bytes()
    defined, used = [], set()
    for match in OBJECT.finditer(data):
        name = int(match[1]), int(match[2])
        if match[3] == b"obj":
            defined.append(name)
        else:
            used.add(name)
    if b"/ObjStm" in data or len(set(defined)) < len(defined) or not used.issubset(defined):
        return True
    for name in defined:
        pdf.get_object(name)  # parsing it warns of any damage inside
    warnings += pdf.get_warnings()
    rebuilt_at = next(at for at, it in enumerate(warnings) if REBUILT in it)
    return not all(HARMLESS.search(it) for it in warnings[rebuilt_at + 1 :])
