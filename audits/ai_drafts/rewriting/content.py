"""From a file to the text that the model reads, and from its answer back to the file's own bytes."""

import re
from collections import Counter
from difflib import SequenceMatcher

from audits.engine.edits.model import Edit
from audits.engine.edits.patching import patched
from audits.engine.source import LINE_END, decode

OPENING_FENCE = re.compile(r"(`{3,})[^`]*")
BOUNDARY = re.compile(r"(?:BEGIN|END) file-[0-9a-f]{8}")


def text_for_model(data: bytes) -> str:
    return "\n".join(decode(data).lines)


def file_in(answer: str) -> str | None:
    """The answer's block of code, to its last fence, since a page may show fences of its own. Else bare markup."""
    lines = [line for line in LINE_END.split(answer) if not BOUNDARY.fullmatch(line.strip())]
    whole = "\n".join(lines)
    if whole.lstrip().startswith(("<", "{", "@")):
        return whole
    for start, line in enumerate(lines):
        if opening := OPENING_FENCE.fullmatch(line.strip()):
            ends = [at for at in range(start + 1, len(lines)) if lines[at].strip() == opening[1]]
            inner = "\n".join(lines[start + 1 : ends[-1]]) if ends else ""
            return inner if inner.strip() else None
    return None


def in_place_of(original: bytes, text: str) -> bytes:
    """Keeps the encoding, the BOM, each unchanged line's end, and the blank lines at the file's start and end."""
    old_text = decode(original).text
    old, new = LINE_END.split(old_text), LINE_END.split(text.removeprefix("\ufeff"))
    (first, last), (new_first, new_last) = _written_part(old), _written_part(new)
    new = [*old[:first], *new[new_first:new_last], *old[last:]]

    old_ends = LINE_END.findall(old_text)
    usual = Counter(old_ends).most_common(1)[0][0] if old_ends else "\n"
    ends = [usual] * len(new)
    for at, new_at, size in SequenceMatcher(None, old, new).get_matching_blocks():
        kept = old_ends[at : at + size]
        ends[new_at : new_at + len(kept)] = kept
    ends[-1] = ""
    whole = "".join(line + end for line, end in zip(new, ends, strict=True))
    return patched(original, [Edit(path="", start=0, end=len(old_text), old=old_text, new=whole)])


def _written_part(lines: list[str]) -> tuple[int, int]:
    written = [at for at, line in enumerate(lines) if line.strip()]
    return (written[0], written[-1] + 1) if written else (0, 0)
