"""Whether a place in a template is inside a loop. Where the text leaves it open, it errs towards yes."""

import re

from audits.engine.markup.dialects import in_any_dialect

BRACKETED = re.compile(in_any_dialect(lambda it: it.loop_bracket))
START = re.compile(in_any_dialect(lambda it: it.loop_start))
END = re.compile(in_any_dialect(lambda it: it.loop_end))
# These repeat the element that they are on, which need not be rendered itself.
DIRECTIVE = re.compile(
    rf"<([\w.:-]+)(?:[^<>\"']|\"[^\"]*\"|'[^']*')*?{in_any_dialect(lambda it: it.loop_attribute)}"
    rf"|<({in_any_dialect(lambda it: it.loop_element)})\b"
)
CLOSING = {"(": ")", "{": "}"}


def ends_in_loop(text: str) -> bool:
    """`text` is a template up to the end of a start tag."""
    if len(START.findall(text)) > len(END.findall(text)):
        return True
    for loop in BRACKETED.finditer(text):
        opening = loop[0][-1]
        if _stays_open(text, loop.end(), re.escape(opening), re.escape(CLOSING[opening])):
            return True
    for loop in DIRECTIVE.finditer(text):
        name = re.escape(loop[1] or loop[2])
        if _stays_open(text, loop.end(), rf"<{name}(?![\w.:-])", rf"</{name}\s*>"):
            return True
    return False


def _stays_open(text: str, start: int, opening: str, closing: str) -> bool:
    depth = 1
    for found in re.compile(f"({opening})|{closing}").finditer(text, start):
        depth += 1 if found[1] else -1
        if not depth:
            return False
    return True
